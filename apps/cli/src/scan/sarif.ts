import { readFileSync } from 'node:fs';
import type { Finding } from '#code-analysis';
import type { Level } from '#scoring';
import type { Report } from './report.js';

/** GitHub reads a rule's score: over 9 is critical, from 7 high and from 4 medium. */
const RATINGS: Record<Level, { level: string; score: string }> = {
  CRITICAL: { level: 'error', score: '9.5' },
  HIGH: { level: 'error', score: '8.0' },
  MEDIUM: { level: 'warning', score: '5.5' },
  LOW: { level: 'note', score: '2.0' },
};

/** In SARIF's messages, braces mark placeholders and brackets mark links. */
const message = (text: string): object => ({
  text: text.replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&'),
});

function place(path: string, region?: object): object {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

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

/** Not that of `#platform`, which would load Nest. */
function version(): string {
  const manifest = readFileSync(new URL('../../../../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

export function asSarif(report: Report): string {
  const { findings } = report;
  const worstOfEachRule = new Map(findings.toReversed().map((one) => [one.rule_id, one]));
  const notifications = report.not_analysed.map(({ path, status, notes }) => ({
    level: status === 'failed' ? 'error' : 'warning',
    message: message(notes.join(' ')),
    locations: [place(path)],
  }));
  const run = {
    tool: {
      driver: {
        name: 'Bartizan',
        version: version(),
        rules: [...worstOfEachRule.values()].map(rule),
      },
    },
    invocations: [
      {
        executionSuccessful: notifications.every(({ level }) => level !== 'error'),
        toolExecutionNotifications: notifications,
      },
    ],
    columnKind: 'utf16CodeUnits',
    results: findings.map(result),
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
