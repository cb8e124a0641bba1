import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Card } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import { Lines, Table } from '../../ui/table';

type Affected = Reply<'GET /api/ai-security/assets/affected-by/{id}'>['assets'][number];

function describe({ component, fixed_version }: Affected['vulnerabilities'][number]): string {
  const fix = fixed_version ? `fixed in ${fixed_version}` : 'no fix is known';
  return `${component.name} ${component.version ?? ''}, ${fix}`;
}

export function AffectedAssets({ id }: { id: string }): ReactNode {
  const affected = useRead('GET /api/ai-security/assets/affected-by/{id}', {
    path: { id },
    query: { limit: 100 },
  });
  return (
    <Card title="Your affected assets" flush>
      <Loaded query={affected}>
        {({ assets, total, note }) => (
          <>
            <Table
              label="Affected assets"
              rows={assets}
              empty={<Empty title="None is known to be affected">{note}</Empty>}
              columns={[
                {
                  head: 'Asset',
                  kind: 'main',
                  cell: ({ asset_id, name, vulnerabilities }) => (
                    <Lines sub={vulnerabilities.map(describe).join('; ')}>
                      <Link className="row-link" to={`/assets/${asset_id}`}>
                        {name}
                      </Link>
                    </Lines>
                  ),
                },
                { head: 'Environment', cell: ({ env }) => env },
              ]}
            />
            {total > assets.length && <Notice>{total - assets.length} more are affected.</Notice>}
          </>
        )}
      </Loaded>
    </Card>
  );
}
