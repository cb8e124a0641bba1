// What the checks of agents' files find, as findings of the code scan.
import { hash } from 'node:crypto';
import {
  type Issue,
  ISSUE_TYPES,
  type IssueType,
  STEERING_RULES,
  type SteeringFinding,
} from '#agent-analysis';
import type { Finding } from '#code-analysis';

const CWES: Partial<Record<IssueType, number>> = {
  MISSING_AUTH: 306,
  WEAK_AUTH: 1390,
  INSECURE_TRANSPORT: 319,
  EXPOSED_SECRET: 798,
  SHELL_COMMAND: 78,
  UNSAFE_ENVIRONMENT: 829,
  LOOK_ALIKE_PACKAGE: 829,
  UNPINNED_PACKAGE: 829,
  VULNERABLE_PACKAGE: 1395,
};
const UNNECESSARY_PRIVILEGES = 250;

const ruleIdOf = (type: IssueType): string => `mcp-${type.toLowerCase().replaceAll('_', '-')}`;

export const AGENT_RULE_IDS = [...ISSUE_TYPES.map(ruleIdOf), ...Object.keys(STEERING_RULES)];

export interface Source {
  path: string;
  lines: string[];
}

function wholeLine(
  { lines }: Source,
  line: number,
): Pick<Finding, 'line' | 'column' | 'end_line' | 'end_column' | 'trace'> {
  return {
    line,
    column: 1,
    end_line: line,
    end_column: (lines[line - 1]?.length ?? 0) + 1,
    trace: [],
  };
}

const fingerprintOf = (...parts: string[]): string =>
  hash('sha256', JSON.stringify(parts)).slice(0, 32);

/** `line` is the one that names the server. */
export function serverFinding(issue: Issue, source: Source, line: number): Finding {
  const { type, title, severity, evidence, remediation, server = '' } = issue;
  return {
    rule_id: ruleIdOf(type),
    title,
    category: type === 'EXPOSED_SECRET' ? 'secrets' : 'ai_llm',
    severity,
    confidence: 'high',
    cwe: `CWE-${CWES[type] ?? UNNECESSARY_PRIVILEGES}`,
    ...wholeLine(source, line),
    // The line itself may hold a secret.
    snippet: server ? `${server}: ${evidence}` : evidence,
    remediation,
    fingerprint: fingerprintOf(source.path, server, type, title),
  };
}

export function steeringFinding(
  { rule, line, evidence }: SteeringFinding,
  source: Source,
): Finding {
  const { title, severity, cwe, remediation } = STEERING_RULES[rule];
  return {
    rule_id: rule,
    title,
    category: 'ai_llm',
    severity,
    confidence: 'medium',
    cwe: `CWE-${cwe}`,
    ...wholeLine(source, line),
    snippet: evidence,
    remediation,
    fingerprint: fingerprintOf(source.path, rule, evidence),
  };
}
