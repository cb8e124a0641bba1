import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { meetsTier } from '../../api/access';
import { useAccount } from '../../api/account';
import type { Reply } from '../../api/types';
import { LevelBadge, Provisional } from '../../ui/badges';
import { Bars, Stat, Stats } from '../../ui/figures';
import { day, percent, words } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { Bullets, Facts, WebLink } from '../../ui/text';
import { RelatedLinks } from '../common/flaw-marks';
import { Techniques } from '../common/techniques';
import { IndicatorList } from '../indicators/indicator-list';
import { groupPath } from '../ransomware/paths';
import { triageFacts } from '../triage/triage';
import { AffectedAssets } from './affected-assets';
import { AffectedPackages } from './affected-packages';

export type ThreatDetail = Reply<'GET /api/v1/intel/threats/{id}'>['data'];

interface Props {
  threat: ThreatDetail;
}

export function ThreatSummary({ threat }: Props): ReactNode {
  const { id, description, reasoning, techniques, iocs = [], references } = threat;
  // From PRO, factors are missing only where there are none, as for malware.
  const isPro = meetsTier(useAccount().tier, 'PRO');
  const hasFactors = !threat.rejected && (!isPro || Boolean(threat.factors?.length));
  return (
    <>
      <Scores threat={threat} />
      <Split
        side={
          <>
            {hasFactors && <Factors threat={threat} />}
            <Details threat={threat} />
          </>
        }
      >
        {threat.triage && (
          <Card title="Triage">
            <Facts facts={triageFacts(threat.triage)} />
          </Card>
        )}
        <Card title="Why it has this priority">
          <Bullets items={reasoning} />
        </Card>
        <AffectedAssets id={id} />
        <AffectedPackages packages={threat.packages} />
        <Card title="Description">
          <p className="prose">{description ?? 'No source describes it.'}</p>
          <Facts facts={{ 'Required action': threat.kev?.required_action }} />
        </Card>
        <Techniques techniques={techniques} />
        {iocs.length > 0 && (
          <Card title="Indicators" flush>
            <IndicatorList indicators={iocs} />
          </Card>
        )}
        {references.length > 0 && (
          <Card title="References">
            <ul className="bullets">
              {references.map((url) => (
                <li key={url}>
                  <WebLink url={url} />
                </li>
              ))}
            </ul>
          </Card>
        )}
      </Split>
    </>
  );
}

function Scores({ threat }: Props): ReactNode {
  const { priority_score, threat_level, provisional, cvss, epss, kev, cisa_kev } = threat;
  const kevNote =
    kev && `Added ${day(kev.date_added)}${kev.due_date ? `, due ${day(kev.due_date)}` : ''}`;
  return (
    <Stats>
      <Stat label="Priority" note={threat.starter ? 'From the dated starter set' : 'Of 100'}>
        {priority_score?.toFixed(1) ?? 'None'}
        {threat_level && <LevelBadge level={threat_level} />}
        <Provisional when={provisional} />
      </Stat>
      <Stat label="CVSS" note={cvss && `Version ${cvss.version}`}>
        {cvss?.score.toFixed(1) ?? 'Unknown'}
      </Stat>
      <Stat label="EPSS" note={epss && `In the 30 days after ${day(epss.date)}`}>
        {epss ? percent(epss.score) : 'Unknown'}
      </Stat>
      <Stat label="CISA KEV" note={kevNote ?? 'As far as it is loaded'}>
        {cisa_kev ? 'Listed' : 'Not listed'}
      </Stat>
      <Stat label="Ransomware use">{threat.known_ransomware_use ? 'Known' : 'Unknown'}</Stat>
    </Stats>
  );
}

function Factors({ threat: { factors } }: Props): ReactNode {
  return (
    <Card title="Score factors">
      {factors ? (
        <Bars
          bars={factors.map(({ name, points, max, known }) => ({
            name: known ? words(name) : `${words(name)} (assumed)`,
            value: points,
            max,
            tone: known ? 'accent' : 'low',
            text: `${Number(points.toFixed(1))} of ${max}`,
          }))}
        />
      ) : (
        <p className="muted">
          The breakdown needs the PRO tier. <Link to="/settings/plan">Compare plans</Link>
        </p>
      )}
    </Card>
  );
}

const PRODUCTS_SHOWN = 12;

function productName({ vendor, product }: ThreatDetail['products'][number]): string {
  const isNamed = !vendor || `${product} `.toLowerCase().startsWith(`${vendor} `.toLowerCase());
  return isNamed ? product : `${vendor} ${product}`;
}

/** The Go database writes the year 1 where it has no date. */
const dayOrUnknown = (time: string): string => (Date.parse(time) > 0 ? day(time) : 'Unknown');

/** Without the CVE's own record, the earliest date is KEV's, which can be years later. */
function publishedOn({ published, kev }: ThreatDetail): string {
  const isKevDate = kev && Date.parse(kev.date_added) === Date.parse(published);
  return isKevDate ? `By ${day(published)}, when CISA listed it` : dayOrUnknown(published);
}

function Details({ threat }: Props): ReactNode {
  const { products, cvss, cwes, ssvc, groups, sources, aliases, related } = threat;
  const names = [...new Set(products.map(productName))];
  const more = names.length > PRODUCTS_SHOWN ? ` and ${names.length - PRODUCTS_SHOWN} more` : '';
  const usedBy = groups.map(({ id, name }) => (
    <Link key={id} className="badge" to={groupPath(name)}>
      {name}
    </Link>
  ));
  return (
    <Card title="Details">
      <Facts
        facts={{
          'Also known as': aliases.filter((alias) => alias !== threat.id).join(', '),
          Related: related.length > 0 && <RelatedLinks related={related} />,
          'Advisory’s rating': threat.advisory_severity && (
            <LevelBadge level={threat.advisory_severity} />
          ),
          Products: names.slice(0, PRODUCTS_SHOWN).join(', ') + more || 'Unknown',
          Published: publishedOn(threat),
          Updated: dayOrUnknown(threat.updated_at),
          Weaknesses: cwes.join(', '),
          Vector: cvss?.vector && <code>{cvss.vector}</code>,
          Exploitation: ssvc?.exploitation && words(ssvc.exploitation),
          Automatable: ssvc?.automatable && words(ssvc.automatable),
          Impact: ssvc?.technical_impact && words(ssvc.technical_impact),
          'Used by': groups.length > 0 && <span className="tags">{usedBy}</span>,
          Sources: sources.map(({ name }) => name).join(', '),
        }}
      />
    </Card>
  );
}
