import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import { call } from '../../api/request';
import type { Reply } from '../../api/types';
import { REPORT_TABS } from '../../navigation/navigation';
import { LevelBadge } from '../../ui/badges';
import { count } from '../../ui/format';
import { Card, Fold, Page } from '../../ui/page';
import { Listed } from '../../ui/states';
import { threatPath } from '../../ui/text';
import { RuleList } from '../playbooks/rule-list';
import { Exposure } from './exposure';
import { Dates, JsonButton, NoReportYet } from './report-page';

const ROUTE = 'GET /api/orchestrator/god-mode/hunt-pack';

async function wholePack(cursor?: string): Promise<Reply<typeof ROUTE>> {
  const page = await call(ROUTE, { query: { limit: 100, cursor } });
  if (!page.next_cursor) return page;
  const rest = await wholePack(page.next_cursor);
  return { ...rest, hunts: [...page.hunts, ...rest.hunts] };
}

export default function Hunts(): ReactNode {
  // The pages stay whole, since each also carries the dates and the total.
  const pages = usePages(ROUTE, { query: { limit: 25 } }, (page) => (page.total > 0 ? [page] : []));
  const first = pages.data?.[0];
  return (
    <Page
      title="Reports"
      tabs={REPORT_TABS}
      actions={first && <JsonButton name="hunt-pack" read={wholePack} />}
    >
      {first && (
        <>
          <Dates {...first} />
          <p className="muted">
            {count(first.total, 'CVE')}: the most urgent of your assets, then of your watchlists,
            then of the world. A level here is the priority, which also weighs how likely an attack
            is.
          </p>
        </>
      )}
      <Card flush>
        <Listed pages={pages} empty={<NoReportYet />}>
          {(all) =>
            all.flatMap(({ hunts }) => hunts).map((hunt) => <Hunt key={hunt.id} hunt={hunt} />)
          }
        </Listed>
      </Card>
    </Page>
  );
}

function Hunt({ hunt }: { hunt: Reply<typeof ROUTE>['hunts'][number] }): ReactNode {
  const rules = [...hunt.sigma_rules, ...hunt.kql_queries, ...hunt.spl_queries, ...hunt.yara_rules];
  return (
    <Fold
      head={
        <>
          <LevelBadge level={hunt.threat_level} />
          <span className="grow">
            <span className="code-name">{hunt.id}</span> {hunt.title}
          </span>
          {hunt.exposure !== 'review' && <Exposure value={hunt.exposure} />}
          <small>{count(rules.length, 'rule')}</small>
        </>
      }
    >
      <Card flush>
        <RuleList rules={rules} missing={hunt.missing} />
      </Card>
      <Link to={threatPath(hunt.id)}>Open {hunt.id}</Link>
    </Fold>
  );
}
