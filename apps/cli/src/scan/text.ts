import type { TraceStep } from '#code-analysis';
import { COLOURS, count, paint, plain } from '../checking/terminal.js';
import { describeCoverage } from './coverage.js';
import type { Report, Reported } from './report.js';

function describe(finding: Reported): string {
  const { severity, line, snippet } = finding;
  const steps = finding.trace.filter(({ kind }) => kind !== 'sink');
  const labelOf = ({ path, line }: TraceStep): string =>
    path ? `  ${plain(path)}:${line}` : `${line}`;
  const width = Math.max(6, ...steps.map((step) => labelOf(step).length));
  const gutter = (label: number | string): string =>
    paint('dim', `${String(label).padStart(width)} │`);
  return [
    `${paint(COLOURS[severity], severity)} ${paint('bold', plain(finding.title))} ${paint('dim', `${finding.rule_id}, ${finding.cwe}, ${finding.confidence} confidence`)}`,
    `  ${plain(finding.path)}:${line}:${finding.column}${finding.commit ? ` in commit ${finding.commit.slice(0, 12)}` : ''}`,
    ...steps.map((step) => `${gutter(labelOf(step))} ${paint('dim', plain(step.description))}`),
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
      `${paint('yellow', status === 'partial' ? 'Partly analysed' : 'Not analysed')} ${plain(path)}: ${plain(notes.join(' '))}`,
  );
  const totals = [
    `${count(fresh.length, 'finding')} in ${count(report.files, 'file')}`,
    ...(known > 0 ? [`${known} more in the baseline`] : []),
    ...(report.suppressed.length > 0 ? [`${report.suppressed.length} suppressed`] : []),
  ];
  const grade = `Grade ${report.risk_grade}${report.provisional ? ' (provisional)' : ''}`;
  return [
    ...fresh.map(describe),
    ...gaps,
    ...report.notes.map((note) => paint('yellow', plain(note))),
    ...describeCoverage(report.coverage),
    ...(report.config ? [`Settings are from ${plain(report.config)}.`] : []),
    ...(report.error ? [paint('red', report.error)] : []),
    `${totals.join(', ')}. ${grade}.`,
  ].join('\n');
}
