import {
  FINGERPRINT,
  message,
  type Notification,
  place,
  RATINGS,
  sarifLog,
} from '../checking/sarif.js';
import { type Finding, labelOf, type Report, type Suppression } from './report.js';

function rule({ id, title, url, severity, malware }: Finding): object {
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: `${id}: ${title}` },
    helpUri: url,
    help: message(`See ${url}`),
    defaultConfiguration: { level: RATINGS[severity].level },
    properties: {
      tags: ['security', malware ? 'malware' : 'dependency'],
      'security-severity': RATINGS[severity].score,
    },
  };
}

/** One for each file, as code scanning shows only a result's first location. */
function results(finding: Finding & { suppression?: Suppression }): object[] {
  const { id, severity, priority_score, suppression } = finding;
  return finding.locations.map(({ file = '', line = 1 }) => ({
    ruleId: id,
    level: RATINGS[severity].level,
    message: message(`${labelOf(finding)} has ${id}. ${finding.remediation}`),
    locations: [place(file, { startLine: line })],
    partialFingerprints: { [FINGERPRINT]: finding.fingerprint },
    suppressions: suppression && [{ kind: 'external', justification: suppression.reason }],
    properties: { severity, priority_score },
  }));
}

export function asSarif({ findings, suppressed, not_checked, notes }: Report): string {
  const all = [...findings, ...suppressed];
  const rules = new Map(all.toReversed().map((finding) => [finding.id, finding]));
  const gaps = not_checked.map((gap): Notification => ({
    level: gap.accepted ? 'note' : gap.name ? 'warning' : 'error',
    message: message(`Not checked: ${gap.message}`),
    locations: gap.file ? [place(gap.file)] : undefined,
  }));
  const remarks = notes.map((note): Notification => ({ level: 'note', message: message(note) }));
  return sarifLog([...rules.values()].map(rule), all.flatMap(results), [...gaps, ...remarks]);
}
