import type { ReactNode } from 'react';
import { number } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { WebLink } from '../../ui/text';
import { Ago } from '../../ui/time';
import { FirstSync } from './first-sync';
import { AbuseChKeyNotice } from './key-notice';
import { type Source, SourceStatus, useSources } from './sources';

const COLUMNS: Column<Source>[] = [
  {
    head: 'Source',
    kind: 'main',
    cell: ({ name, homepage, licence, note, status, last_error }) => (
      <>
        <Lines sub={[licence, status !== 'offline' && note].filter(Boolean).join(' · ')}>
          <WebLink url={homepage}>{name}</WebLink>
        </Lines>
        {last_error && <small className="invalid">{last_error}</small>}
      </>
    ),
  },
  { head: 'Status', cell: (source) => <SourceStatus source={source} /> },
  { head: 'Records', kind: 'num', cell: ({ records }) => number(records) },
  { head: 'Newest', kind: 'extra', cell: (source) => <Ago time={source.newest_record} none="–" /> },
  { head: 'Last loaded', kind: 'extra', cell: (source) => <Ago time={source.last_success} /> },
  { head: 'Next sync', kind: 'extra', cell: (source) => <Ago time={source.next_sync} none="–" /> },
];

export default function Feeds(): ReactNode {
  const { sources, isFirstSync } = useSources();
  const offline = sources.data?.data.items.find(({ status }) => status === 'offline');
  return (
    <Page title="Feeds" about="Where the intelligence comes from, and how fresh it is.">
      {isFirstSync && sources.data && <FirstSync sources={sources.data.data.items} />}
      {offline && <Notice>{offline.note}</Notice>}
      <AbuseChKeyNotice />
      <Card flush>
        <Loaded query={sources}>
          {({ data }) => <Table label="Sources" rows={data.items} columns={COLUMNS} />}
        </Loaded>
      </Card>
      <small>
        This product uses data from the NVD API but is not endorsed or certified by the NVD.
      </small>
    </Page>
  );
}
