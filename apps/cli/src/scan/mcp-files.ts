import { createHash } from 'node:crypto';
import {
  BadConfig,
  checkServer,
  type Issue,
  ISSUE_TYPES,
  type IssueType,
  namesServers,
  parseConfigText,
  readServers,
} from '#agent-analysis';
import {
  type Analysis,
  failedAnalysis,
  type FileAnalysis,
  type Finding,
  MAX_CODE_BYTES,
} from '#code-analysis';
import { worstFirst } from '#scoring';
import { readText } from '../checking/read.js';

const CWES: Partial<Record<IssueType, number>> = {
  MISSING_AUTH: 306,
  WEAK_AUTH: 1390,
  INSECURE_TRANSPORT: 319,
  EXPOSED_SECRET: 798,
  SHELL_COMMAND: 78,
  LOOK_ALIKE_PACKAGE: 829,
  UNPINNED_PACKAGE: 829,
  VULNERABLE_PACKAGE: 1395,
};
const UNNECESSARY_PRIVILEGES = 250;

const ruleIdOf = (type: IssueType): string => `mcp-${type.toLowerCase().replaceAll('_', '-')}`;

export const MCP_RULE_IDS = ISSUE_TYPES.map(ruleIdOf);

/** A finding points at the line that names its server. */
function findingOf(
  { type, title, severity, evidence, remediation, server = '' }: Issue,
  path: string,
  { line, length }: { line: number; length: number },
): Finding {
  return {
    rule_id: ruleIdOf(type),
    title,
    category: type === 'EXPOSED_SECRET' ? 'secrets' : 'ai_llm',
    severity,
    confidence: 'high',
    cwe: `CWE-${CWES[type] ?? UNNECESSARY_PRIVILEGES}`,
    line,
    column: 1,
    end_line: line,
    end_column: length + 1,
    // The line itself may hold a secret.
    snippet: server ? `${server}: ${evidence}` : evidence,
    trace: [],
    remediation,
    fingerprint: createHash('sha256')
      .update(JSON.stringify([path, server, type, title]))
      .digest('hex')
      .slice(0, 32),
  };
}

function analyse(path: string, text: string): Analysis {
  try {
    const file = parseConfigText(text);
    // An editor's settings need not name any server.
    const servers = namesServers(file.value) ? readServers(file.value, () => []) : [];
    const lines = text.trimEnd().split(/\r\n?|\n/);
    const findings = servers
      .flatMap((server) => {
        const line = file.lineOf(server.keys);
        const place = { line, length: lines[line - 1]?.length ?? 0 };
        return checkServer(server).map((issue) => findingOf(issue, path, place));
      })
      .sort((a, b) => worstFirst(a.severity, b.severity));
    return {
      language: null,
      status: 'complete',
      notes: [],
      lines: lines.length,
      findings,
      suppressed: [],
    };
  } catch (error) {
    if (!(error instanceof BadConfig)) throw error;
    return failedAnalysis(`${error.field || 'The file'} ${error.message}.`);
  }
}

/** Adds the checks of an MCP client's file to what the search for secrets found in it. */
export async function withMcpChecks(file: FileAnalysis): Promise<FileAnalysis> {
  const checked = analyse(file.path, await readText(file.path, MAX_CODE_BYTES));
  const exposed = checked.findings.filter(({ category }) => category === 'secrets');
  // A server's secret is reported once, at the server.
  const others = file.findings.filter(({ line }) => !exposed.some((one) => one.line <= line));
  return {
    ...file,
    kind: 'configuration',
    status: checked.status,
    notes: checked.notes,
    findings: [...checked.findings, ...others],
  };
}
