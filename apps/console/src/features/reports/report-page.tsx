import type { UseQueryResult } from '@tanstack/react-query';
import { Download, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { saveFile } from '../../api/download';
import { REPORT_TABS } from '../../navigation/navigation';
import { Button } from '../../ui/button';
import { count, day } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import { Ago } from '../../ui/time';

interface Stamp {
  job_id: string | null;
  generated_at: string | null;
  exposure_as_of: string | null;
  data_as_of: string | null;
  stale_feeds: string[];
  triage_unavailable: boolean;
}

interface ReportPageProps<Report> {
  /** Of its file. */
  name: string;
  query: UseQueryResult<Report>;
  actions?: ReactNode;
  children: (report: Report) => ReactNode;
}

export function NoReportYet(): ReactNode {
  return (
    <Empty icon={Hourglass} title="No report yet">
      The <Link to="/reports/pipeline">pipeline</Link> makes the first one once there is data.
    </Empty>
  );
}

export function JsonButton({ name, read }: { name: string; read: () => unknown }): ReactNode {
  const save = async (): Promise<void> =>
    saveFile(`${name}.json`, JSON.stringify(await read(), null, 2));
  return (
    <Button icon={Download} onClick={save}>
      JSON
    </Button>
  );
}

/** A report, with when it was made and from how old data. */
export function ReportPage<Report extends Stamp>(props: ReportPageProps<Report>): ReactNode {
  const { data } = props.query;
  const actions = data?.generated_at && (
    <>
      <JsonButton name={props.name} read={() => data} />
      {props.actions}
    </>
  );
  return (
    <Page title="Reports" tabs={REPORT_TABS} actions={actions}>
      <Loaded query={props.query} framed>
        {(report) =>
          report.generated_at ? (
            <>
              <Dates {...report} />
              {props.children(report)}
            </>
          ) : (
            <Card>
              <NoReportYet />
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

export function Dates(stamp: Stamp): ReactNode {
  const { job_id, generated_at, data_as_of, stale_feeds, triage_unavailable } = stamp;
  return (
    <Notice tone={stale_feeds.length > 0 || triage_unavailable ? 'medium' : undefined}>
      Made <Ago time={stamp.exposure_as_of ?? generated_at} />
      {data_as_of && `, from data as of ${day(data_as_of)}`}.
      {!job_id &&
        ' The pipeline has not run yet, so this covers only your own assets and watchlists.'}
      {stale_feeds.length > 0 && (
        <>
          {' '}
          <Link to="/feeds" title={stale_feeds.join(', ')}>
            {count(stale_feeds.length, 'feed was', 'feeds were')} stale
          </Link>
          .
        </>
      )}
      {stale_feeds.includes('osv') &&
        ' The advisories are out of date, so there may be more flaws.'}
      {triage_unavailable &&
        ' A service did not answer, so your part may be out of date, and closed items may show as open.'}
    </Notice>
  );
}
