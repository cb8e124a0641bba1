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
import { JsonButton, NoReportYet } from './report-page';

const ROUTE = 'GET /api/orchestrator/god-mode/hunt-pack';

async function wholePack(cursor?: string): Promise<Reply<typeof ROUTE>> {
  const page = await call(ROUTE, { query: { limit: 100, cursor } });
  if (!page.next_cursor) return page;
  const rest = await wholePack(page.next_cursor);
  return { ...rest, hunts: [...page.hunts, ...rest.hunts] };
}

export default function Hunts(): ReactNode {
  const pages = usePages(ROUTE, { query: { limit: 25 } }, ({ hunts }) => hunts);
  return (
    <Page
      title="Reports"
      tabs={REPORT_TABS}
      actions={Boolean(pages.data?.length) && <JsonButton name="hunt-pack" read={wholePack} />}
    >
      <Card flush>
        <Listed pages={pages} empty={<NoReportYet />}>
          {(hunts) => hunts.map((hunt) => <Hunt key={hunt.id} hunt={hunt} />)}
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
