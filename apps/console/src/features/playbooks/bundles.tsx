import { Download, FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { download } from '../../api/download';
import { hasCode } from '../../api/error';
import { useRead } from '../../api/hooks';
import type { Query, Reply } from '../../api/types';
import { THREAT_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { Stat, Stats } from '../../ui/figures';
import { SearchFilter, SelectFilter, ToggleFilter, useChoice } from '../../ui/filters';
import { count } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, InPlan, Loaded, Notice } from '../../ui/states';
import { useWatchlistChoices } from '../common/watchlist-choices';
import { GroupChoice } from './group-choice';
import { FORMAT_NAMES, RuleList } from './rule-list';

const ROUTE = 'GET /api/v1/intel/rules';

type Subject = Omit<Query<typeof ROUTE>, 'format'>;

type Bundle = Reply<typeof ROUTE>['data'];

const BASES = CHOICES['GET /api/v1/intel/rules?basis'];

const FORMATS = CHOICES['GET /api/v1/intel/rules/download?format'];

/** The API takes one subject, so choosing one clears the other. */
const SUBJECTS = ['for', 'watchlist'];

function useSubject(): Subject | null {
  const [params] = useSearchParams();
  const basis = useChoice('basis', BASES);
  const narrowing = { basis: basis && [basis], kev_only: params.has('kev') };
  const [text, watchlist] = SUBJECTS.map((name) => params.get(name));
  if (!text) return watchlist ? { watchlist, ...narrowing } : null;
  return /^CVE-/i.test(text)
    ? { cve: text.split(/[\s,;]+/).filter(Boolean), ...narrowing }
    : { group: text, ...narrowing };
}

export default function Bundles(): ReactNode {
  const subject = useSubject();
  const watchlists = useWatchlistChoices();
  return (
    <Page title="Threats" tabs={THREAT_TABS}>
      <InPlan route={ROUTE}>
        <div className="row">
          <SearchFilter name="for" label="CVE ids, or the name of a group" replaces={SUBJECTS} />
          {watchlists && (
            <SelectFilter
              name="watchlist"
              label="Watchlist"
              none="Or a watchlist"
              choices={watchlists}
              replaces={SUBJECTS}
            />
          )}
          <SelectFilter name="basis" label="Basis" choices={BASES} />
          <ToggleFilter name="kev" label="In KEV" />
        </div>
        {subject ? (
          <Rules subject={subject} />
        ) : (
          <Card>
            <Empty icon={FileCode} title="Name some CVEs, a group or a watchlist">
              You get Sigma, KQL, SPL and YARA for them, as files that your tools load as they are.
            </Empty>
          </Card>
        )}
      </InPlan>
    </Page>
  );
}

function Rules({ subject }: { subject: Subject }): ReactNode {
  const bundle = useRead(ROUTE, { query: subject });
  const downloads = ({ rules }: Bundle): ReactNode =>
    FORMATS.filter((format) => rules.some((rule) => rule.format === format)).map((format) => (
      <Button
        key={format}
        icon={Download}
        onClick={() =>
          download(
            'GET /api/v1/intel/rules/download',
            { query: { ...subject, format } },
            `rules.${format}`,
          )
        }
      >
        {FORMAT_NAMES[format]}
      </Button>
    ));
  if (subject.group && hasCode(bundle.error, 'NOT_FOUND'))
    return <GroupChoice part={subject.group} />;
  return (
    <Loaded query={bundle} framed>
      {({ data }) => (
        <>
          <Coverage bundle={data} />
          <Card title={`Rules for ${data.subject}`} aside={downloads(data)} flush>
            <RuleList rules={data.rules} missing={data.missing} />
          </Card>
          <small className="breakable">{data.credits.join(' · ')}</small>
        </>
      )}
    </Loaded>
  );
}

function Coverage({ bundle: { rules, cves, indicators } }: { bundle: Bundle }): ReactNode {
  const without = cves.without_rules.length;
  return (
    <>
      <Stats>
        <Stat label="Rules">{rules.length}</Stat>
        <Stat
          label="CVEs considered"
          note={without > 0 && `${count(without, 'has', 'have')} no rule`}
        >
          {`${cves.covered} of ${cves.total}`}
        </Stat>
        <Stat label="Indicators used">{`${indicators.covered} of ${indicators.total}`}</Stat>
      </Stats>
      {cves.unknown.length > 0 && (
        <Notice tone="medium">
          No loaded <Link to="/feeds">feed</Link> knows {cves.unknown.join(', ')}.
        </Notice>
      )}
    </>
  );
}
