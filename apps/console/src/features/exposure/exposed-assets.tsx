import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { write } from '../../api/cache';
import { Badge } from '../../ui/badges';
import { deadlineDay } from '../../ui/deadlines';
import { number, words } from '../../ui/format';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped } from '../../ui/text';
import { TriageButton } from '../triage/triage-form';
import type { ExposedAsset, Upgrade } from './types';

const TRIAGE = 'PATCH /api/ai-security/assets/{id}/triage';

const ASSETS_NAMED = 3;

interface Exposed {
  assets: ExposedAsset[];
  asset_count: number;
}

export function assetNames({ assets, asset_count }: Exposed): string {
  const all = new Map(assets.map(({ asset_id, name }) => [asset_id, name]));
  const names = [...all.values()].slice(0, ASSETS_NAMED);
  const more = asset_count - names.length;
  return names.join(', ') + (more > 0 ? ` and ${number(more)} more` : '');
}

export function Assignment(
  props: Pick<ExposedAsset, 'owner' | 'due_at' | 'overdue'> & Partial<Pick<Upgrade, 'varies'>>,
): ReactNode {
  const { owner, due_at, overdue, varies = [] } = props;
  return (
    <small className="breakable">
      {overdue && <Badge tone="critical">Overdue</Badge>}{' '}
      <Clipped text={varies.includes('owner') ? 'Owner varies' : (owner?.email ?? 'No owner')} />
      {due_at && `, due ${deadlineDay(due_at)}`}
      {varies.includes('due_at') && ', due date varies'}
    </small>
  );
}

function usageOf({ package: used, fixed_version }: ExposedAsset): string {
  const { name, version, file, line, via, dev } = used;
  return [
    `${name} ${version ?? ''}`,
    file && (line ? `${file}:${line}` : file),
    via?.length && `via ${via.join(' › ')}`,
    dev && 'development only',
    fixed_version ? `fixed in ${fixed_version}` : 'no fix is known',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A finding's id starts with that of its flaw. */
const flawOf = ({ finding_id }: ExposedAsset): string => finding_id.split(':')[0] ?? '';

const COLUMNS: Column<ExposedAsset>[] = [
  {
    head: 'Asset',
    kind: 'main',
    cell: (use) => (
      <Lines sub={`${flawOf(use)} in ${usageOf(use)}`}>
        <Link to={`/assets/${use.asset_id}`}>{use.name}</Link>
        <small>{use.env}</small>
      </Lines>
    ),
  },
  {
    head: 'Status',
    kind: 'extra',
    cell: (use) => <Lines sub={<Assignment {...use} />}>{words(use.status)}</Lines>,
  },
  {
    head: 'Triage',
    kind: 'actions',
    cell: (use) => (
      <TriageButton
        title={`Triage ${flawOf(use)} in ${use.name}`}
        needs={TRIAGE}
        triage={{ ...use, updated_at: use.triage_updated_at ?? undefined }}
        clear={(expected) =>
          write(TRIAGE, {
            path: { id: use.asset_id },
            body: { ...expected, finding_id: use.finding_id, clear: true },
          })
        }
        save={(change) =>
          write(TRIAGE, {
            path: { id: use.asset_id },
            body: { ...change, finding_id: use.finding_id },
          })
        }
      />
    ),
  },
];

export function ExposedAssets({ assets, asset_count }: Exposed): ReactNode {
  const unlisted = asset_count - new Set(assets.map(({ asset_id }) => asset_id)).size;
  return (
    <div className="card">
      <Table
        label="Affected assets"
        rows={assets}
        columns={COLUMNS}
        keyOf={({ asset_id, finding_id }) => `${asset_id} ${finding_id}`}
        most={10}
      />
      {unlisted > 0 && <p className="more muted">The CSV has {number(unlisted)} more.</p>}
    </div>
  );
}
