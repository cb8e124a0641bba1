import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../../api/download';
import { useRead } from '../../api/hooks';
import { Button } from '../../ui/button';
import { day } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { Empty } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { CveLinks } from '../../ui/text';
import { TechniqueName } from '../common/techniques';
import { ThreatLink } from '../threats/threat-table';
import { Actions } from './actions';
import { Exposure } from './exposure';
import { ReportPage } from './report-page';
import { type Ciso, PostureGrade, ReportCounts } from './summary';

const ROUTE = 'GET /api/orchestrator/god-mode/ciso';

const EXPLOITED: Column<Ciso['cisa_kev_entries'][number]>[] = [
  {
    head: 'Threat',
    kind: 'main',
    cell: (entry) => (
      <Lines sub={entry.ransomware_groups.join(', ')}>
        <ThreatLink {...entry} />
      </Lines>
    ),
  },
  { head: 'Exposure', cell: ({ exposure }) => <Exposure value={exposure} /> },
  { head: 'KEV due date', kind: 'num extra', cell: ({ kev_due_date: due }) => due && day(due) },
];

const TECHNIQUES: Column<Ciso['mitre_ttps'][number]>[] = [
  { head: 'Technique', kind: 'main', cell: (technique) => <TechniqueName {...technique} /> },
  { head: 'CVEs', kind: 'num', cell: ({ cves }) => cves.length },
];

export default function Executive(): ReactNode {
  const save = (): Promise<void> =>
    download(ROUTE, { query: { format: 'html' } }, 'executive-report.html');
  return (
    <ReportPage
      name="executive-report"
      query={useRead(ROUTE)}
      actions={
        <Button icon={Download} onClick={save}>
          Printable report
        </Button>
      }
    >
      {(report) => (
        <>
          <Actions report={report} />
          <Split
            side={
              <>
                <Card title="Posture">
                  <PostureGrade report={report} />
                </Card>
                <Card title="Techniques that these CVEs enable" flush>
                  <Table
                    label="Techniques"
                    rows={report.mitre_ttps}
                    most={10}
                    columns={TECHNIQUES}
                    empty={<Empty title="None is mapped" />}
                  />
                </Card>
              </>
            }
          >
            <Card title="Summary">
              <p className="prose">{report.executive_summary}</p>
            </Card>
            <Recommendations report={report} />
            <ReportCounts report={report} />
            <Card title="Known exploited" flush>
              <Table
                label="Known exploited"
                rows={report.cisa_kev_entries}
                most={15}
                columns={EXPLOITED}
                empty={<Empty title="No KEV entry was analysed" />}
              />
            </Card>
          </Split>
        </>
      )}
    </ReportPage>
  );
}

function Recommendations({ report }: { report: Ciso }): ReactNode {
  return (
    <Card title="Recommendations">
      <ol className="bullets">
        {report.recommendations.map(({ priority, action, cves }) => (
          <li key={priority}>
            <p>{action}</p>
            {cves.length > 0 && <CveLinks ids={cves} most={5} />}
          </li>
        ))}
      </ol>
    </Card>
  );
}
