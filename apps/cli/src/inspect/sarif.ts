import { hash } from 'node:crypto';
import { slashed } from '../checking/files.js';
import {
  FINGERPRINT,
  message,
  type Notification,
  place,
  RATINGS,
  sarifLog,
} from '../checking/sarif.js';
import type { Report } from './report.js';

type Reported = Report['issues'][number];

function rule({ type, severity, remediation }: Reported): object {
  return {
    id: type,
    help: message(remediation),
    defaultConfiguration: { level: RATINGS[severity].level },
    properties: { tags: ['security'], 'security-severity': RATINGS[severity].score },
  };
}

function result({ type, severity, title, evidence, server, file, line }: Reported): object {
  return {
    ruleId: type,
    level: RATINGS[severity].level,
    message: message(`${title}. ${evidence}`),
    locations: file ? [place(slashed(process.cwd(), file), { startLine: line })] : [],
    partialFingerprints: {
      [FINGERPRINT]: hash('sha256', `${type} ${server} ${title}`).slice(0, 32),
    },
    properties: { severity },
  };
}

export function asSarif({ issues, errors, checks_not_run }: Report): string {
  const worstOfEachType = new Map(issues.toReversed().map((one) => [one.type, one]));
  const warnings = checks_not_run
    .map(({ reason }) => reason)
    .filter((one) => !errors.includes(one));
  return sarifLog([...worstOfEachType.values()].map(rule), issues.map(result), [
    ...errors.map((text): Notification => ({ level: 'error', message: message(text) })),
    ...warnings.map((text): Notification => ({ level: 'warning', message: message(text) })),
  ]);
}
