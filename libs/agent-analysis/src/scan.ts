import { worstFirst } from '#scoring';
import type { Capability } from './capabilities/capability.js';
import { unjudgedAuth } from './config/access.js';
import { checkServer } from './config/check-server.js';
import type { McpServer } from './config/server.js';
import type { AdvisedPackage } from './config/supply-chain.js';
import type { Issue, Skipped } from './model/issue.js';
import type { Tool } from './model/tool.js';
import { checkPrompt } from './prompt/check-prompt.js';
import { showable } from './text/quote.js';
import { checkChanges, type Fingerprints, fingerprintsOf } from './tools/fingerprints.js';
import { type KnownTool, knowTool } from './tools/known-tool.js';
import { checkLookAlikes } from './tools/look-alikes.js';
import { checkPoisoning } from './tools/poisoning.js';
import { checkCombination, checkPrivilege } from './tools/privilege.js';

export interface ToolReport {
  name: string;
  server?: string;
  capabilities: Capability[];
  fingerprint: string;
}

export interface Analysis {
  /** The gravest first. */
  issues: Issue[];
  tools: ToolReport[];
  fingerprints: Fingerprints;
  skipped: Skipped[];
}

export interface Agent {
  framework?: string;
  tools: Tool[];
  systemPrompt?: string | null;
  /** Evidence then points into the prompt without quoting it. */
  isPromptPrivate?: boolean;
  approved?: Fingerprints;
}

function skippedFor(tools: KnownTool[], approved?: Fingerprints): Skipped[] {
  const bare = tools.filter(({ definition }) => !definition.description && !definition.inputSchema);
  const opaque = bare.filter(({ can }) => can.size === 0);
  const names = (some: KnownTool[]): string =>
    showable(some.map(({ label }) => label.tool).join(', '));
  return [
    bare.length > 0 && {
      check: 'poisoning',
      reason: `No description was sent for: ${names(bare)}.`,
    },
    opaque.length > 0 && {
      check: 'capabilities',
      reason: `The name alone shows no capability of: ${names(opaque)}.`,
    },
    tools.length > 0 &&
      !approved && { check: 'changes', reason: 'No earlier fingerprints were sent.' },
  ].filter((skipped) => skipped !== false);
}

function analyse(
  tools: KnownTool[],
  approved: Fingerprints | undefined,
  more: Pick<Analysis, 'issues' | 'skipped'>,
): Analysis {
  const issues = [
    ...tools.flatMap(checkPoisoning),
    ...tools.flatMap(checkPrivilege),
    ...checkCombination(tools),
    ...checkLookAlikes(tools),
    ...(approved ? checkChanges(tools, approved) : []),
    ...more.issues,
  ];
  const skipped = [...skippedFor(tools, approved), ...more.skipped];
  return {
    issues: issues.sort((a, b) => worstFirst(a.severity, b.severity)),
    tools: tools.map(({ label, can, fingerprint }) => ({
      name: label.tool,
      server: label.server,
      capabilities: [...can.keys()],
      fingerprint,
    })),
    fingerprints: fingerprintsOf(tools),
    skipped: [...new Map(skipped.map((each) => [each.reason, each])).values()],
  };
}

export function analyseAgent(agent: Agent): Analysis {
  const tools = agent.tools.map((tool) => knowTool(tool, agent.framework));
  const prompt = agent.systemPrompt?.trim() ? agent.systemPrompt : null;
  return analyse(tools, agent.approved, {
    issues: prompt ? checkPrompt(prompt, tools, !agent.isPromptPrivate) : [],
    skipped: prompt ? [] : [{ check: 'system_prompt', reason: 'No system prompt was sent.' }],
  });
}

/** The servers of one client share a model, so their tools are judged together. */
export function analyseServers(
  servers: McpServer[],
  { approved, advised }: { approved?: Fingerprints; advised?: AdvisedPackage[] } = {},
): Analysis {
  const tools = servers.flatMap(({ name, tools }) =>
    tools.map((tool) => knowTool(tool, 'mcp', name)),
  );
  const toolless = servers.filter((server) => server.tools.length === 0);
  const names = showable(toolless.map(({ name }) => name ?? 'the server').join(', '));
  const unlisted = {
    check: 'tools',
    reason: `No server is started, and no tools were sent for: ${names}.`,
  };
  return analyse(tools, approved, {
    issues: servers.flatMap((server) => checkServer(server, advised)),
    skipped: [...servers.flatMap(unjudgedAuth), ...(toolless.length > 0 ? [unlisted] : [])],
  });
}
