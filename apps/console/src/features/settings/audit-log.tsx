import { type ReactNode, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import type { Pages } from '../../api/hooks';
import type { Query, Reply } from '../../api/types';
import { Badge } from '../../ui/badges';
import { SearchFilter, SelectFilter, useChoice, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { Lines } from '../../ui/table';
import { Facts } from '../../ui/text';
import { Ago } from '../../ui/time';

type Entry = Reply<'GET /api/account/audit'>['entries'][number];

const OUTCOMES = CHOICES['GET /api/account/audit?outcome'];
const PERIODS = {
  '1': 'Since yesterday',
  '7': 'Last 7 days',
  '30': 'Last 30 days',
  '365': 'Last year',
};

const shown = (value: unknown): string =>
  value === null ? 'none' : typeof value === 'string' ? value : JSON.stringify(value);

export function useAuditFilters(): Query<'GET /api/account/audit'> {
  const [[q], [actor], [action], [days]] = [
    useParam('q'),
    useParam('actor'),
    useParam('action'),
    useParam('days'),
  ];
  const [now] = useState(() => Date.now());
  const since =
    days && days in PERIODS
      ? new Date(now - Number(days) * 86_400_000).toISOString().slice(0, 10)
      : undefined;
  return { q, actor, action, since, outcome: useChoice('outcome', OUTCOMES) };
}

function EntryRow({ entry }: { entry: Entry }): ReactNode {
  const { summary, actor, actor_name, outcome, at, changes } = entry;
  const changed = changes.map(({ field, from, to }) => (
    <div key={field} className="breakable">
      <code>{field}</code> {shown(from)} → {shown(to)}
    </div>
  ));
  const head = (
    <>
      <span className="grow">
        <Lines sub={actor_name ?? actor}>
          <span className="breakable">{summary}</span>
        </Lines>
      </span>
      {outcome !== 'succeeded' && <Badge tone="medium">{words(outcome)}</Badge>}
      <Ago time={at} />
    </>
  );
  return (
    <Fold head={head}>
      <Facts
        facts={{
          Action: <code>{entry.action}</code>,
          When: at,
          From: entry.address,
          Key: entry.key_id,
          Object: [entry.target_name, entry.target].filter(Boolean).join(' · '),
          Changes: changed.length > 0 && changed,
          Account: entry.account_id,
          Request: entry.request_id,
        }}
      />
    </Fold>
  );
}

export function AuditLog({ pages }: { pages: Pages<Entry> }): ReactNode {
  return (
    <>
      <div className="row">
        <SearchFilter name="q" label="Search entries" />
        <SearchFilter name="actor" label="Who, by email or id" />
        <SearchFilter name="action" label="Action, such as asset" />
        <SelectFilter name="days" label="Time" choices={PERIODS} />
        <SelectFilter name="outcome" label="Outcome" choices={OUTCOMES} />
      </div>
      <Card flush>
        <Listed pages={pages} empty={<NoMatch what="entry" plural="entries" />}>
          {(entries) => entries.map((entry) => <EntryRow key={entry.id} entry={entry} />)}
        </Listed>
      </Card>
    </>
  );
}
