import type { ReactNode } from 'react';
import { words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty } from '../../ui/states';
import { Lines, Table } from '../../ui/table';
import { WebLink } from '../../ui/text';

interface Technique {
  id: string;
  name: string | null;
  tactics: string[];
  basis?: string;
}

export function TechniqueName({ id, name, tactics }: Technique): ReactNode {
  const url = `https://attack.mitre.org/techniques/${encodeURI(id.replace('.', '/'))}/`;
  return (
    <Lines sub={tactics.map(words).join(', ')}>
      <WebLink url={url}>{id}</WebLink> {name}
    </Lines>
  );
}

export function Techniques({ techniques }: { techniques: Technique[] }): ReactNode {
  return (
    <Card title="ATT&CK techniques" flush>
      <Table
        label="ATT&CK techniques"
        rows={techniques}
        most={8}
        empty={<Empty title="No technique is mapped" />}
        columns={[
          { head: 'Technique', kind: 'main', cell: (row) => <TechniqueName {...row} /> },
          techniques.some(({ basis }) => basis) && {
            head: 'Basis',
            cell: ({ basis = '' }) => words(basis),
          },
        ]}
      />
    </Card>
  );
}
