import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAllowed, usePages } from '../../api/hooks';
import { LEVELS } from '../../api/types';
import { THREAT_TABS } from '../../navigation/navigation';
import { SearchFilter, SelectFilter, ToggleFilter, useChoice, useParam } from '../../ui/filters';
import { Card, Page } from '../../ui/page';
import { Listed, NoMatch } from '../../ui/states';
import { useWatchlistChoices } from '../common/watchlist-choices';
import { TriageFilter, useTriageFilter } from '../triage/triage';
import { SEARCH_TYPES, SearchResults } from './search-results';
import { ThreatTable } from './threat-table';

export default function Threats(): ReactNode {
  const [q] = useParam('q');
  return (
    <Page title="Threats" tabs={THREAT_TABS}>
      <div className="row">
        <SearchFilter name="q" label="Search CVEs, products, actors and malware" />
        <SelectFilter name="level" label="Level" choices={LEVELS} />
        <WatchlistFilter />
        {q ? (
          <SelectFilter name="type" label="Kind" choices={SEARCH_TYPES} replaces={['watchlist']} />
        ) : (
          <ListFilters />
        )}
      </div>
      {q ? <SearchResults q={q} /> : <ThreatList />}
    </Page>
  );
}

function WatchlistFilter(): ReactNode {
  const watchlists = useWatchlistChoices();
  return (
    watchlists && (
      <SelectFilter
        name="watchlist"
        label="Watchlist"
        none="Watched or not"
        choices={watchlists}
        replaces={['type']}
      />
    )
  );
}

function ListFilters(): ReactNode {
  return (
    <>
      <SelectFilter
        name="sort"
        label="Order"
        none="Most urgent first"
        choices={{ newest: 'Newest first' }}
      />
      {useAllowed('GET /api/v1/intel/triage') && <TriageFilter />}
      <ToggleFilter name="kev" label="In KEV" />
    </>
  );
}

function ThreatList(): ReactNode {
  const level = useChoice('level', LEVELS);
  const sort = useChoice('sort', ['newest'] as const) ?? 'priority';
  const [kev] = useParam('kev');
  const [watchlist] = useParam('watchlist');
  const { triage } = useTriageFilter();
  const threats = usePages(
    'GET /api/v1/intel/live',
    {
      query: {
        limit: 50,
        sort,
        watchlist,
        triage,
        threat_level: level && [level],
        kev: kev ? true : undefined,
      },
    },
    ({ data }) => data.items,
  );
  return (
    <Card flush>
      <Listed
        pages={threats}
        empty={
          <NoMatch what="threat">
            <Link to="/feeds">Check that the feeds have loaded.</Link>
          </NoMatch>
        }
      >
        {(items) => <ThreatTable threats={items} />}
      </Listed>
    </Card>
  );
}
