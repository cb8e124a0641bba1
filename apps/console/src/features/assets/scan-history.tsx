import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { Provisional, toneOf } from '../../ui/badges';
import { Score } from '../../ui/figures';
import { words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

type Scan = Reply<'GET /api/ai-security/assets/{id}/scans'>['scans'][number];

const COLUMNS: Column<Scan>[] = [
  {
    head: 'Scanned',
    kind: 'main',
    cell: ({ asset_id, scan_id, scanned_at, provisional }) => (
      <Lines>
        <Link className="row-link" to={`/assets/${asset_id}?scan=${scan_id}`}>
          <Ago time={scanned_at} />
        </Link>
        <Provisional when={provisional} />
      </Lines>
    ),
  },
  { head: 'Started by', cell: ({ trigger }) => words(trigger) },
  {
    head: 'Security',
    cell: (scan) => (
      <Score label="Security score" value={scan.score} tone={toneOf(scan.risk_level)} />
    ),
  },
  ...LEVELS.map((level): Column<Scan> => ({
    head: words(level),
    kind: 'num extra',
    cell: ({ finding_counts }) => finding_counts[level],
  })),
];

export function ScanHistory({ id }: { id: string }): ReactNode {
  const pages = usePages(
    'GET /api/ai-security/assets/{id}/scans',
    { path: { id } },
    ({ scans }) => scans,
  );
  return (
    <Card flush>
      <Listed pages={pages} empty={<Empty title="Not scanned yet" />}>
        {(rows) => <Table label="Scans" rows={rows} columns={COLUMNS} />}
      </Listed>
    </Card>
  );
}
