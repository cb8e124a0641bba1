import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRead, useRefusal } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { LevelBadge, SeverityBadge } from '../../ui/badges';
import { Stat, Stats } from '../../ui/figures';
import { words } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { Empty, Failure } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped } from '../../ui/text';
import { Ago } from '../../ui/time';
import { ReportPage } from './report-page';
import { GradeWithReasons } from './summary';

type Aspm = Reply<'GET /api/orchestrator/god-mode/aspm'>;

const FINDINGS: Column<Aspm['open_risks'][number]>[] = [
  {
    head: 'Finding',
    kind: 'main',
    cell: ({ asset_id, asset_name, title, remediation }) => (
      <Lines
        sub={
          <>
            <Clipped text={asset_name} /> · {remediation}
          </>
        }
      >
        <Link className="row-link" to={`/assets/${asset_id}`}>
          {title}
        </Link>
      </Lines>
    ),
  },
  { head: 'Severity', cell: (row) => <SeverityBadge {...row} /> },
];

const ABUSE: Column<Aspm['zero_trust_anomalies'][number]>[] = [
  { head: 'Severity', cell: ({ severity }) => <LevelBadge level={severity} /> },
  { head: 'Sign', kind: 'main', cell: (row) => <Lines sub={row.summary}>{words(row.type)}</Lines> },
  { head: 'Last seen', cell: (row) => <Ago time={row.last_seen} /> },
];

/** The report has only the most urgent ones. */
function AllFindings({ report }: { report: Aspm }): ReactNode {
  const listed = report.critical_findings.length + report.open_risks.length;
  const total = LEVELS.reduce((sum, level) => sum + report.finding_counts[level], 0);
  return (
    total > listed && (
      <Link to="/assets/findings">
        The {listed} most urgent of {total}. See all
      </Link>
    )
  );
}

export default function Posture(): ReactNode {
  // Below the tier of scans the report's counts read 0, which must not pass for a clean result.
  const locked = useRefusal('GET /api/ai-security/assets/{id}/scans');
  return (
    <ReportPage name="posture-report" query={useRead('GET /api/orchestrator/god-mode/aspm')}>
      {(report) => (
        <>
          <Stats>
            <Stat label="Assets" note={`${report.assets_scanned} scanned`}>
              {report.assets_total}
            </Stat>
            {LEVELS.map((level) => (
              <Stat key={level} label={`${words(level)} findings`}>
                {locked || report.assets_scanned === 0 ? 'Unknown' : report.finding_counts[level]}
              </Stat>
            ))}
          </Stats>
          <Split
            side={
              <Card title="Posture">
                <GradeWithReasons {...report.overall_posture} />
              </Card>
            }
          >
            <Card title="Open findings" aside={!locked && <AllFindings report={report} />} flush>
              <Table
                label="Open findings"
                rows={[...report.critical_findings, ...report.open_risks]}
                columns={FINDINGS}
                most={15}
                empty={
                  locked ? (
                    <Failure error={locked} />
                  ) : (
                    <Empty
                      title={
                        report.assets_scanned > 0
                          ? 'None in the scans that this report saw'
                          : 'No asset has been scanned'
                      }
                    />
                  )
                }
              />
            </Card>
            <Card title="Signs of API abuse" flush>
              <Table
                label="Signs of API abuse"
                rows={report.zero_trust_anomalies}
                columns={ABUSE}
                empty={
                  <Empty
                    title={
                      report.job_id
                        ? 'None in the 24 hours before the last run'
                        : 'Not checked until the pipeline runs'
                    }
                  />
                }
              />
            </Card>
          </Split>
        </>
      )}
    </ReportPage>
  );
}
