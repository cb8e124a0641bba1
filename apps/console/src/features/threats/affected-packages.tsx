import type { ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Card } from '../../ui/page';
import { type Column, Lines, Table } from '../../ui/table';

type Package = Reply<'GET /api/v1/intel/threats/{id}'>['data']['packages'][number];

const COLUMNS: Column<Package>[] = [
  {
    head: 'Package',
    kind: 'main',
    cell: ({ name, fixed_versions: fixed }) => (
      <Lines sub={fixed.length > 0 ? `Fixed in ${fixed.join(', ')}` : 'No fix is known'}>
        {name}
      </Lines>
    ),
  },
  { head: 'Ecosystem', cell: ({ ecosystem }) => ecosystem },
];

export function AffectedPackages({ packages }: { packages: Package[] }): ReactNode {
  if (packages.length === 0) return null;
  return (
    <Card title="Affected packages" flush>
      <Table label="Affected packages" rows={packages} columns={COLUMNS} most={10} />
    </Card>
  );
}
