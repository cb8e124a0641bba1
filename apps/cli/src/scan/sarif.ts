import type { Finding } from '#code-analysis';
import { message, type Notification, place, RATINGS, sarifLog } from '../checking/sarif.js';
import type { Report } from './report.js';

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

function result(finding: Finding & { path: string }): object {
  const { path, trace } = finding;
  const region = {
    startLine: finding.line,
    startColumn: finding.column,
    endLine: finding.end_line,
    endColumn: finding.end_column,
  };
  const locations = trace.map(({ line, description }) => ({
    location: { ...place(path, { startLine: line }), message: message(description) },
  }));
  return {
    ruleId: finding.rule_id,
    level: RATINGS[finding.severity].level,
    message: message(`${finding.title}. ${finding.remediation}`),
    locations: [place(path, region)],
    partialFingerprints: { primaryLocationLineHash: finding.fingerprint },
    codeFlows: trace.length > 0 ? [{ threadFlows: [{ locations }] }] : undefined,
    properties: { severity: finding.severity, confidence: finding.confidence },
  };
}

export function asSarif(report: Report): string {
  const { findings } = report;
  const worstOfEachRule = new Map(findings.toReversed().map((one) => [one.rule_id, one]));
  const notifications = report.not_analysed.map(({ path, status, notes }): Notification => ({
    level: status === 'failed' ? 'error' : 'warning',
    message: message(notes.join(' ')),
    locations: [place(path)],
  }));
  return sarifLog([...worstOfEachRule.values()].map(rule), findings.map(result), notifications);
}
