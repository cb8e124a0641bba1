import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useRead } from '../../api/hooks';
import { Stat, Stats } from '../../ui/figures';
import { day, number } from '../../ui/format';
import { Card, Page, Split } from '../../ui/page';
import { Empty, Loaded } from '../../ui/states';
import { CveLinks, Facts } from '../../ui/text';
import { Techniques } from '../common/techniques';
import { IndicatorList } from '../indicators/indicator-list';
import { type Dated, OldClaimsNotice, recentVictims } from './recent-victims';
import { type Group, VictimCharts } from './victim-charts';

export default function GroupPage(): ReactNode {
  const { name = '' } = useParams();
  const found = useRead('GET /api/v1/intel/ransomware', { query: { group: name } });
  const groups = found.data?.data.items ?? [];
  // Several groups may share an alias.
  const group = groups.find((candidate) => candidate.name === name) ?? groups[0];
  return (
    <Page
      title={group?.name ?? name}
      parent={{ to: '/ransomware', label: 'Ransomware' }}
      actions={
        group && (
          <Link className="button" to={`/threats/rules?for=${encodeURIComponent(group.name)}`}>
            Detection rules
          </Link>
        )
      }
    >
      <Loaded query={found} framed>
        {({ as_of }) =>
          group ? (
            <Profile group={{ ...group, as_of }} />
          ) : (
            <Card>
              <Empty title="No ransomware group has this name">
                <Link to={`/threats?q=${encodeURIComponent(name)}`}>Search actors and malware</Link>
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

function Profile({ group }: { group: Group & Dated }): ReactNode {
  const { name, description, aliases, victims, cves, ttps, iocs, ioc_count, sources } = group;
  const allIndicators = `/indicators/feed?expired=1&group=${encodeURIComponent(name)}`;
  const known = useRead('GET /api/v1/intel/sources').data?.data.items;
  const sourceNames = sources.map((id) => known?.find((source) => source.id === id)?.name ?? id);
  return (
    <>
      <OldClaimsNotice as_of={group.as_of} />
      <Stats>
        <Stat label="Claimed victims">{victims?.total ?? 'Unknown'}</Stat>
        <Stat label="In the last 30 days">{recentVictims(group) ?? 'Unknown'}</Stat>
        <Stat label="Last claim">{victims?.last_seen ? day(victims.last_seen) : 'Unknown'}</Stat>
        <Stat label="Active indicators" note={`${number(group.expired_ioc_count)} expired`}>
          {ioc_count}
        </Stat>
      </Stats>
      <VictimCharts groups={[group]} />
      <Split
        side={
          <>
            <Card title="Exploited CVEs">
              {cves.length > 0 ? (
                <CveLinks ids={cves} />
              ) : (
                <p className="muted">No source links one.</p>
              )}
            </Card>
            <Techniques techniques={ttps} />
          </>
        }
      >
        <Card title="About">
          <p className="prose">{description ?? 'No source describes it.'}</p>
          <Facts facts={{ 'Also known as': aliases.join(', '), Sources: sourceNames.join(', ') }} />
        </Card>
        <Card title="Indicators" aside={<Link to={allIndicators}>All, and export</Link>} flush>
          {iocs.length === 0 && <Empty title="No active indicator" />}
          <IndicatorList indicators={iocs} />
        </Card>
      </Split>
    </>
  );
}
