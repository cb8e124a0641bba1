import type { Finding } from '#code-analysis';
import { contentHashOf } from '../checking/baseline.js';
import {
  CONTENT_HASH,
  FINGERPRINT,
  message,
  type Notification,
  place,
  RATINGS,
  sarifLog,
} from '../checking/sarif.js';
import { describeCoverage } from './coverage.js';
import type { Report, Reported } from './report.js';

function rule({ rule_id, title, remediation, severity, cwe, category }: Finding): object {
  return {
    id: rule_id,
    shortDescription: { text: title },
    fullDescription: { text: `${title} (${cwe}).` },
    help: message(remediation),
    defaultConfiguration: { level: RATINGS[severity].level },
    properties: {
      tags: ['security', category, `external/cwe/${cwe.toLowerCase()}`],
      'security-severity': RATINGS[severity].score,
    },
  };
}

function result(finding: Reported, hasAccepted: boolean): object {
  const { path, trace, commit } = finding;
  const state = finding.in_baseline ? 'unchanged' : 'new';
  const region = {
    startLine: finding.line,
    startColumn: finding.column,
    endLine: finding.end_line,
    endColumn: finding.end_column,
  };
  const locations = trace.map((step) => ({
    location: {
      ...place(step.path ?? path, { startLine: step.line }),
      message: message(step.description),
    },
  }));
  return {
    ruleId: finding.rule_id,
    level: RATINGS[finding.severity].level,
    message: message(
      `${finding.title}${commit ? `, in commit ${commit}` : ''}. ${finding.remediation}`,
    ),
    locations: [place(path, region)],
    // SARIF asks for it on every result or on none.
    baselineState: hasAccepted ? state : undefined,
    partialFingerprints: {
      [FINGERPRINT]: finding.fingerprint,
      [CONTENT_HASH]: contentHashOf(finding),
    },
    codeFlows: trace.length > 0 ? [{ threadFlows: [{ locations }] }] : undefined,
    properties: { severity: finding.severity, confidence: finding.confidence, commit },
  };
}

export function asSarif(report: Report): string {
  const { findings } = report;
  const worstOfEachRule = new Map(findings.toReversed().map((one) => [one.rule_id, one]));
  const gaps = report.not_analysed.map(({ path, status, notes }): Notification => ({
    level: status === 'failed' ? 'error' : 'warning',
    message: message(notes.join(' ')),
    locations: [place(path)],
  }));
  const remarks = (level: Notification['level'], texts: string[]): Notification[] =>
    texts.map((text) => ({ level, message: message(text) }));
  const notifications = [
    ...gaps,
    ...remarks('note', describeCoverage(report.coverage)),
    ...remarks('warning', report.notes),
    ...remarks('error', report.error ? [report.error] : []),
  ];
  const hasAccepted = findings.some((one) => one.in_baseline);
  const results = findings.map((one) => result(one, hasAccepted));
  return sarifLog([...worstOfEachRule.values()].map(rule), results, notifications, {
    coverage: report.coverage,
  });
}
