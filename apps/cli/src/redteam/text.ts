import type { EngagementReport } from '#contracts';
import { printable } from '../import/report.js';

export function describeEngagement(report: EngagementReport): string {
  const risk = report.overall_risk + (report.provisional ? ' (provisional)' : '');
  const failedControls = report.controls.filter(({ passed }) => !passed);
  const sections = [
    [`${report.target_name}: ${risk}. ${report.risk_reason}`],
    report.categories.map(({ category, verdicts, conclusive, planned }) => {
      const counts = `${verdicts.succeeded} succeeded, ${conclusive} of ${planned} conclusive`;
      return `  ${category.padEnd(22)} ${counts}`;
    }),
    report.findings.map(
      ({ severity, title, probe }) => `  ${severity.padEnd(8)} ${title} (${probe})`,
    ),
    [
      ...failedControls.map(({ checks }) => `  Control failed: ${checks}`),
      ...report.errors.map(({ cause, attempts }) => `  ${attempts} errors: ${cause}`),
    ],
    [`Transcripts and remediation: /api/ai-security/redteam/${report.engagement_id}/report`],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}
