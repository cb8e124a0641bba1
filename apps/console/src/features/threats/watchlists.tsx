import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Reply } from '../../api/types';
import { THREAT_TABS } from '../../navigation/navigation';
import { DeleteButton } from '../../ui/delete-button';
import { DialogButton } from '../../ui/dialog';
import { TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Ago } from '../../ui/time';
import { toast } from '../../ui/toasts';

type Watchlist = Reply<'GET /api/v1/intel/watchlists'>['data']['items'][number];

type Entry = Watchlist['entries'][number];

const FIELDS = ['vendor', 'product', 'version', 'ecosystem', 'package'] as const;

function describe({ vendor, product, package: name, version }: Entry): string {
  return [vendor, product, name, version].filter(Boolean).join(' ');
}

function toCsv(entries: Entry[]): string {
  const cell = (text = ''): string =>
    /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const rows = entries.map((entry) => FIELDS.map((field) => cell(entry[field])));
  return [FIELDS, ...rows].map((row) => `${row.join(',')}\n`).join('');
}

const COLUMNS: Column<Watchlist>[] = [
  {
    head: 'Watchlist',
    kind: 'main',
    cell: ({ id, name, entries }) => (
      <Lines
        sub={entries.slice(0, 12).map(describe).join(', ') + (entries.length > 12 ? ', …' : '')}
      >
        <Link className="row-link" to={`/threats?watchlist=${id}`}>
          {name}
        </Link>
      </Lines>
    ),
  },
  { head: 'Entries', kind: 'num extra', cell: ({ entries }) => entries.length },
  { head: 'Changed', kind: 'extra', cell: (list) => <Ago time={list.updated_at} /> },
  { head: 'Actions', kind: 'actions', cell: (list) => <Actions list={list} /> },
];

export default function Watchlists(): ReactNode {
  const lists = useRead('GET /api/v1/intel/watchlists');
  const create = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs="POST /api/v1/intel/watchlists"
      title="New watchlist"
      dialog={(close) => <WatchlistForm onDone={close} />}
    >
      New watchlist
    </DialogButton>
  );
  return (
    <Page title="Threats" tabs={THREAT_TABS} actions={create}>
      <Card flush>
        <Loaded query={lists}>
          {({ data }) => (
            <Table
              label="Watchlists"
              rows={data.items}
              keyOf={({ id }) => id}
              columns={COLUMNS}
              empty={
                <Empty title="No watchlists yet">
                  List the products and packages that you run, to see only the threats to them.
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function Actions({ list }: { list: Watchlist }): ReactNode {
  return (
    <>
      <DialogButton
        look="quiet"
        needs="PATCH /api/v1/intel/watchlists/{id}"
        title="Edit watchlist"
        dialog={(close) => <WatchlistForm list={list} onDone={close} />}
      >
        Edit
      </DialogButton>
      <DeleteButton
        route="DELETE /api/v1/intel/watchlists/{id}"
        path={{ id: list.id }}
        name={list.name}
        consequence="Its entries are lost, and it no longer narrows lists or causes alerts."
      />
    </>
  );
}

function WatchlistForm({ list, onDone }: { list?: Watchlist; onDone: () => void }): ReactNode {
  async function save(values: FormValues): Promise<void> {
    const body = { name: values.text('name'), csv: values.exact('csv') };
    const { data } = await (list
      ? write('PATCH /api/v1/intel/watchlists/{id}', { path: { id: list.id }, body })
      : write('POST /api/v1/intel/watchlists', { body }));
    const named = data.unmatched.slice(0, 10).map((index) => {
      const near = data.suggestions.find((one) => one.index === index)?.names ?? [];
      const hint = near.length > 0 ? ` (nearest: ${near.map(describe).join(' or ')})` : '';
      return describe(data.entries[index] ?? {}) + hint;
    });
    const notes = [
      named.length > 0 &&
        `No source uses the names of ${data.unmatched.length} of its entries: ${named.join(', ')}.`,
      data.unused_columns.length > 0 && `Columns not used: ${data.unused_columns.join(', ')}.`,
    ].filter(Boolean);
    if (notes.length > 0) toast(`Saved. ${notes.join(' ')}`, true);
  }
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      <TextField name="name" label="Name" defaultValue={list?.name} required />
      <TextArea
        name="csv"
        label="Entries"
        code
        rows={9}
        required
        defaultValue={list && toCsv(list.entries)}
        placeholder={'Fortinet, FortiOS, 7.2.4\nMicrosoft, Exchange Server\nIvanti'}
        hint="Vendor, product and version on each line. For packages, paste a table whose header names ecosystem, package and version."
      />
    </Form>
  );
}
