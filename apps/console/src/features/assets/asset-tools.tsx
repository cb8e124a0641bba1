import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { Button } from '../../ui/button';
import { day } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { CodeBlock, LongText } from '../../ui/text';
import type { Asset } from './types';

const READ = 'GET /api/ai-security/assets/{id}/definitions';
const REFRESH = 'POST /api/ai-security/assets/{id}/definitions/refresh';
const APPROVE = 'POST /api/ai-security/assets/{id}/definitions/approve';

const TOOLS: Column<Reply<typeof READ>['tools'][number]>[] = [
  {
    head: 'Tool',
    kind: 'main',
    cell: ({ name, description }) => (
      <Lines sub={<LongText text={description || 'No description'} />}>{name}</Lines>
    ),
  },
];

export function AssetTools({ asset }: { asset: Asset }): ReactNode {
  const path = { id: asset.asset_id };
  const definitions = useRead(READ, { path });
  const refresh = asset.type === 'mcp' && (
    <Button needs={REFRESH} onClick={() => write(REFRESH, { path })}>
      List now
    </Button>
  );
  return (
    <Loaded query={definitions} framed>
      {(loaded) => (
        <>
          {loaded.listing_error && (
            <Notice>The server was not listed. {loaded.listing_error}</Notice>
          )}
          {loaded.changes.length > 0 && <Changes definitions={loaded} />}
          <Card
            title={loaded.listed_at ? `Tools, as listed on ${day(loaded.listed_at)}` : 'Tools'}
            aside={refresh}
            flush
          >
            <Table
              label="Tools"
              rows={loaded.tools}
              columns={TOOLS}
              empty={<Empty title="No tools are known" />}
            />
          </Card>
        </>
      )}
    </Loaded>
  );
}

function Changes({ definitions }: { definitions: Reply<typeof READ> }): ReactNode {
  const { asset_id: id, digest, changes } = definitions;
  const approve = (
    <Button
      look="primary"
      needs={APPROVE}
      onClick={() => write(APPROVE, { path: { id }, body: { digest } })}
    >
      Approve
    </Button>
  );
  return (
    <Card title="Changed since the last approval" aside={approve} flush>
      {changes.map(({ kind, name, change, diff }, index) => (
        <Fold key={index} open={index < 5} head={`${name}: ${kind} ${change}`}>
          <CodeBlock text={diff.join('\n')} what="difference" />
        </Fold>
      ))}
    </Card>
  );
}
