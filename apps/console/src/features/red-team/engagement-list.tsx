import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { ENGAGEMENT_TONES, LevelBadge, Provisional, Status } from '../../ui/badges';
import { count, words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';

type Engagement = Reply<'GET /api/ai-security/redteam'>['engagements'][number];

function riskOf({ overall_risk, provisional }: Engagement): ReactNode {
  if (!overall_risk) return <span className="muted">Not yet</span>;
  return (
    <Lines>
      <LevelBadge level={overall_risk} />
      <Provisional when={provisional && overall_risk !== 'UNKNOWN'} />
    </Lines>
  );
}

const COLUMNS: Column<Engagement>[] = [
  {
    head: 'Target',
    kind: 'main',
    cell: ({ engagement_id, target_name, failure, intensity, attack_categories }) => (
      <Lines
        sub={
          failure ??
          `${words(intensity)}, ${count(attack_categories.length, 'category', 'categories')}`
        }
      >
        <Link className="row-link" to={`/red-team/${engagement_id}`}>
          {target_name}
        </Link>
      </Lines>
    ),
  },
  { head: 'Risk', cell: riskOf },
  { head: 'Status', cell: ({ status }) => <Status value={status} tones={ENGAGEMENT_TONES} /> },
  {
    head: 'Attempts',
    kind: 'num extra',
    cell: ({ progress }) => `${progress.done} of ${progress.total}`,
  },
  { head: 'Started', kind: 'extra', cell: ({ created_at }) => <Ago time={created_at} /> },
];

export function EngagementList({ assetId }: { assetId?: string }): ReactNode {
  const pages = usePages(
    'GET /api/ai-security/redteam',
    { query: { target_asset_id: assetId, limit: 50 } },
    ({ engagements }) => engagements,
    { poll: (all) => all.some(({ status }) => status === 'running') && 5000 },
  );
  return (
    <Card flush>
      <Listed
        pages={pages}
        empty={
          <Empty icon={Crosshair} title="No engagements yet">
            An engagement attacks one of your assets, and keeps the transcript that proves each
            verdict.
          </Empty>
        }
      >
        {(rows) => <Table label="Engagements" rows={rows} columns={COLUMNS} />}
      </Listed>
    </Card>
  );
}
