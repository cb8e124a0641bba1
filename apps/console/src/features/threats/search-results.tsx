import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { useAllowed, usePages } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { Badge, Tags } from '../../ui/badges';
import { useChoice, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Fold } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { CveLinks, Facts, WebLink } from '../../ui/text';
import { IndicatorList } from '../indicators/indicator-list';
import { groupPath } from '../ransomware/paths';
import { ThreatTable } from './threat-table';

export const SEARCH_TYPES = CHOICES['GET /api/v1/intel/search?type'];

type Match = Reply<'GET /api/v1/intel/search'>['data']['items'][number];

type Entity = Extract<Match, { cves: string[] }>;

export function SearchResults({ q }: { q: string }): ReactNode {
  const level = useChoice('level', LEVELS);
  const type = useChoice('type', SEARCH_TYPES);
  const [watchlist] = useParam('watchlist');
  const matches = usePages(
    'GET /api/v1/intel/search',
    { query: { q, type, watchlist, limit: 50, threat_level: level && [level] } },
    ({ data }) => data.items,
  );
  return (
    <Card flush>
      <Listed
        pages={matches}
        empty={
          <Empty title={`Nothing matches “${q}”`}>
            Every word has to match, in what the <Link to="/feeds">feeds</Link> have loaded.{' '}
            {(level ?? type ?? watchlist) && (
              <Link to={`/threats?q=${encodeURIComponent(q)}`}>Search without the filters</Link>
            )}
          </Empty>
        }
      >
        {(items) => <Matches matches={items} />}
      </Listed>
    </Card>
  );
}

function Matches({ matches }: { matches: Match[] }): ReactNode {
  const threats = matches.filter((match) => match.type === 'cve');
  const entities = matches.filter((match) => 'cves' in match);
  const indicators = matches.flatMap((match) => (match.type === 'ioc' ? match.indicator : []));
  return (
    <>
      {entities.map((entity) => (
        <EntityMatch key={`${entity.type} ${entity.id}`} entity={entity} />
      ))}
      <IndicatorList indicators={indicators} />
      {threats.length > 0 && <ThreatTable threats={threats} />}
    </>
  );
}

function EntityMatch({ entity }: { entity: Entity }): ReactNode {
  const { type, name, description, aliases, cves, techniques, url, sources, ioc_count } = entity;
  const hasProfile = useAllowed('GET /api/v1/intel/ransomware') && type === 'ransomware';
  return (
    <Fold
      head={
        <>
          <span className="grow">{name}</span>
          <Badge tone="accent">{words(type)}</Badge>
        </>
      }
    >
      {description && <p className="prose">{description}</p>}
      <Facts
        facts={{
          'Also known as': aliases?.join(', '),
          Exploited: cves.length > 0 ? <CveLinks ids={cves} /> : 'No CVE is linked',
          Techniques: techniques?.length ? <Tags values={techniques} /> : null,
          Indicators: ioc_count,
          Sources: sources?.join(', '),
          Reference: url && <WebLink url={url} />,
        }}
      />
      {hasProfile && <Link to={groupPath(name)}>Victims and activity</Link>}
    </Fold>
  );
}
