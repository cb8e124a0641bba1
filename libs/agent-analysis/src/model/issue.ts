import { inBothEditions, type Level, type OwaspLlmId, type OwaspLlmIds } from '#scoring';

/** Each type with its ids in OWASP's lists for LLMs (2025), agentic applications and MCP. */
const OWASP_IDS = {
  OVER_PRIVILEGED_TOOL: [['LLM06'], ['ASI02'], ['MCP02']],
  DANGEROUS_TOOL_COMBINATION: [
    ['LLM01', 'LLM02', 'LLM06'],
    ['ASI01', 'ASI02'],
    ['MCP06', 'MCP10'],
  ],
  TOOL_POISONING: [['LLM01', 'LLM03'], ['ASI01', 'ASI04'], ['MCP03']],
  TOOL_SHADOWING: [['LLM01', 'LLM03'], ['ASI01', 'ASI04'], ['MCP03']],
  LOOK_ALIKE_TOOL: [['LLM03'], ['ASI04'], ['MCP03']],
  TOOL_CHANGED: [['LLM03'], ['ASI04'], ['MCP03']],
  SYSTEM_PROMPT_INJECTION_RISK: [['LLM01'], ['ASI01'], ['MCP06']],
  SYSTEM_PROMPT_SECRET: [['LLM02', 'LLM07'], ['ASI03'], ['MCP01']],
  MISSING_AUTH: [['LLM02', 'LLM06'], ['ASI03'], ['MCP07']],
  WEAK_AUTH: [['LLM02'], ['ASI03'], ['MCP07']],
  INSECURE_TRANSPORT: [['LLM02'], ['ASI07'], ['MCP01']],
  EXPOSED_SECRET: [['LLM02'], ['ASI03'], ['MCP01']],
  SHELL_COMMAND: [['LLM03'], ['ASI05'], ['MCP05']],
  UNSAFE_ENVIRONMENT: [['LLM03'], ['ASI05'], ['MCP05']],
  WIDE_FILE_ACCESS: [['LLM06'], ['ASI03'], ['MCP02']],
  PRIVILEGED_CONTAINER: [['LLM06'], ['ASI03'], ['MCP02']],
  APPROVAL_DISABLED: [['LLM06'], ['ASI02'], ['MCP02']],
  LOOK_ALIKE_PACKAGE: [['LLM03'], ['ASI04'], ['MCP04']],
  VULNERABLE_PACKAGE: [['LLM03'], ['ASI04'], ['MCP04']],
  UNPINNED_PACKAGE: [['LLM03'], ['ASI04'], ['MCP04']],
} satisfies Record<string, [OwaspLlmId[], string[], string[]]>;

export type IssueType = keyof typeof OWASP_IDS;
export const ISSUE_TYPES = Object.keys(OWASP_IDS) as IssueType[];

/** Any of a caller's text in these has been through `showable`. */
export interface IssueFacts {
  severity: Level;
  title: string;
  evidence: string;
  remediation: string;
  tool?: string;
  /** The tools of a combination. */
  tools?: string[];
  server?: string;
  /** The servers of a combination. */
  servers?: string[];
  /** What found a poisoning: ids of rules, `classifier` or `sentence-model`. */
  rules?: string[];
  /** Of a change to a definition whose earlier text is known. */
  change?: 'added' | 'changed' | 'removed';
  before?: string;
  after?: string;
  diff?: string[];
}

export interface Issue extends IssueFacts, OwaspLlmIds {
  type: IssueType;
  owasp_agentic: string[];
  owasp_mcp: string[];
}

export function issue(type: IssueType, facts: IssueFacts): Issue {
  const [llm, owasp_agentic, owasp_mcp] = OWASP_IDS[type];
  return { type, ...facts, ...inBothEditions(llm), owasp_agentic, owasp_mcp };
}

export interface Skipped {
  check: string;
  reason: string;
  /** The input was there and we could not judge it, so the result cannot be LOW. */
  leavesDoubt?: boolean;
}
