import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card } from '../../ui/page';
import { type Column, Lines, Table } from '../../ui/table';
import { threatPath } from '../../ui/text';
import type { SavedPlaybook } from './types';

const COLUMNS: Column<NonNullable<SavedPlaybook['your_assets']>[number]>[] = [
  {
    head: 'Asset',
    kind: 'main',
    cell: (use) => (
      <Lines sub={`${use.package} ${use.version ?? ''}`}>
        <Link className="row-link" to={`/assets/${use.asset_id}`}>
          {use.name}
        </Link>
      </Lines>
    ),
  },
  { head: 'Fixed in', cell: ({ fixed_version }) => fixed_version ?? 'No fix is known' },
];

export function YourAssets({ saved }: { saved: SavedPlaybook }): ReactNode {
  const { your_assets = [], threat_id } = saved;
  if (your_assets.length === 0) return null;
  const all = <Link to={threatPath(threat_id)}>All affected assets</Link>;
  return (
    <Card title="In your assets now" aside={all} flush>
      <Table label="In your assets now" rows={your_assets} columns={COLUMNS} most={5} />
    </Card>
  );
}
