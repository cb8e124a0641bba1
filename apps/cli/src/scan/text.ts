import { COLOURS, count, paint, plain } from '../checking/terminal.js';
import type { Report, Reported } from './report.js';

function describe(finding: Reported): string {
  const { severity, line, snippet } = finding;
  const gutter = (label: number | string): string => paint('dim', `${String(label).padStart(6)} │`);
  const steps = finding.trace.filter(({ kind }) => kind !== 'sink');
  return [
    `${paint(COLOURS[severity], severity)} ${paint('bold', plain(finding.title))} ${paint('dim', `${finding.rule_id}, ${finding.cwe}, ${finding.confidence} confidence`)}`,
    `  ${plain(finding.path)}:${line}:${finding.column}`,
    ...steps.map((step) => `${gutter(step.line)} ${paint('dim', plain(step.description))}`),
    `${gutter(line)} ${plain(snippet)}`,
    `${gutter('')} ${paint(COLOURS[severity], '^'.repeat(snippet.length))}`,
    `  ${plain(finding.remediation)}\n`,
  ].join('\n');
}

export function asText(report: Report): string {
  const fresh = report.findings.filter(({ in_baseline }) => !in_baseline);
  const known = report.findings.length - fresh.length;
  const gaps = report.not_analysed.map(
    ({ path, status, notes }) =>
      `${paint('yellow', status === 'failed' ? 'Not analysed' : 'Partly analysed')} ${plain(path)}: ${plain(notes.join(' '))}`,
  );
  const totals = [
    `${count(fresh.length, 'finding')} in ${count(report.files, 'file')}`,
    ...(known > 0 ? [`${known} more in the baseline`] : []),
    ...(report.suppressed.length > 0 ? [`${report.suppressed.length} suppressed`] : []),
  ];
  const grade = `Grade ${report.risk_grade}${report.provisional ? ' (provisional)' : ''}`;
  return [...fresh.map(describe), ...gaps, `${totals.join(', ')}. ${grade}.`].join('\n');
}
