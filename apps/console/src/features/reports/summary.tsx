import type { ComponentProps, ReactNode } from 'react';
import type { Reply } from '../../api/types';
import { Provisional } from '../../ui/badges';
import { Grade, Stat, Stats } from '../../ui/figures';
import { count, number } from '../../ui/format';
import { Bullets } from '../../ui/text';
import { Ago } from '../../ui/time';
import { NoReportYet } from './report-page';

export type Ciso = Reply<'GET /api/orchestrator/god-mode/ciso'>;

interface Posture extends ComponentProps<typeof Grade> {
  score: number;
  provisional: boolean;
  reasons: string[];
}

export function GradeWithReasons({ grade, score, provisional, reasons }: Posture): ReactNode {
  return (
    <>
      <div className="row">
        <Grade grade={grade} />
        <strong>{score} of 100</strong>
        <Provisional when={provisional} />
      </div>
      <Bullets items={reasons} />
    </>
  );
}

export function PostureGrade({ report }: { report: Ciso }): ReactNode {
  if (!report.generated_at) return <NoReportYet />;
  return (
    <>
      <GradeWithReasons
        grade={report.posture_grade}
        score={report.posture_score}
        provisional={report.provisional}
        reasons={report.grade_reasons}
      />
      <small>
        As of <Ago time={report.exposure_as_of ?? report.generated_at} />.
      </small>
    </>
  );
}

export function ReportCounts({ report }: { report: Ciso }): ReactNode {
  // These count the world's CVEs, which only a run does.
  if (!report.job_id) return null;
  const { active, analysed, critical, high, cisa_kev, newly_exploited } = report.cve_counts;
  return (
    <Stats>
      <Stat label="Active CVEs" note={`Reports analyse ${count(analysed, 'CVE')}`}>
        {active}
      </Stat>
      <Stat label="Critical" note={`and ${number(high)} high`}>
        {critical}
      </Stat>
      <Stat label="Known exploited" note="In CISA KEV">
        {cisa_kev}
      </Stat>
      <Stat label="Newly exploited" note="In the last 30 days of data">
        {newly_exploited}
      </Stat>
    </Stats>
  );
}
