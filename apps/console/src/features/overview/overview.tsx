import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAllowed, useRead } from '../../api/hooks';
import { day } from '../../ui/format';
import { Card, Page, Split } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import { ExposureList } from '../exposure/exposure-list';
import { EXPOSURE } from '../exposure/types';
import { FirstSync } from '../feeds/first-sync';
import { Freshness } from '../feeds/freshness';
import { useSources } from '../feeds/sources';
import { PostureGrade, ReportCounts } from '../reports/summary';
import { ThreatTable } from '../threats/threat-table';
import { Trends } from './trends';

const SHOWN = 15;

/** Three requests of the intel quota, a fourth from PRO, and one of the AI quota. */
export default function Overview(): ReactNode {
  const { sources, isFirstSync } = useSources();
  const poll = (): number | false => isFirstSync && 60_000;
  const top = useRead('GET /api/v1/intel/top-threats', {}, { poll });
  // The first report follows the first data within moments.
  const report = useRead(
    'GET /api/orchestrator/god-mode/ciso',
    {},
    { poll: ({ job_id }) => (job_id ? poll() : 30_000) },
  );
  const hasExposure = useAllowed(EXPOSURE);
  const asOf = top.data?.as_of;

  return (
    <Page title="Overview" about={asOf ? `Intelligence as of ${day(asOf)}` : 'What matters today'}>
      {isFirstSync && sources.data && <FirstSync sources={sources.data.data.items} />}
      {top.data?.data.items.some(({ starter }) => starter) && (
        <Notice>
          Some of these threats come from the small, dated starter set. Real{' '}
          <Link to="/feeds">feeds</Link> replace it as they sync.
        </Notice>
      )}
      {hasExposure && (
        <Card
          title="Your exposure"
          aside={
            <>
              <Link to="/exposure">All upgrades</Link>
              <Link to="/exposure/flaws">Flaws and watched products</Link>
            </>
          }
          flush
        >
          <ExposureList query={{ group: 'upgrade', limit: 5 }} />
        </Card>
      )}
      {report.data && <ReportCounts report={report.data} />}
      <Split
        side={
          <>
            <Card title="Posture" aside={<Link to="/reports">Report</Link>}>
              <Loaded query={report}>{(data) => <PostureGrade report={data} />}</Loaded>
            </Card>
            <Trends poll={poll} />
            <Freshness sources={sources} />
          </>
        }
      >
        <Card title="Top threats" aside={<Link to="/threats">All threats</Link>} flush>
          <Loaded query={top}>
            {({ data }) =>
              data.items.length > 0 ? (
                <ThreatTable threats={data.items.slice(0, SHOWN)} brief />
              ) : (
                <Empty title="No critical or high threat to show">
                  That is only as good as the <Link to="/feeds">feeds</Link> behind it.
                </Empty>
              )
            }
          </Loaded>
        </Card>
      </Split>
    </Page>
  );
}
