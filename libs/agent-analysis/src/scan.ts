import { worstFirst } from '#scoring';
import type { Capability } from './capabilities/capability.js';
import { unjudgedAuth } from './config/access.js';
import { checkServer } from './config/check-server.js';
import type { McpServer } from './config/server.js';
import type { AdvisedPackage } from './config/supply-chain.js';
import type { Issue, Skipped } from './model/issue.js';
import type { Offer } from './model/offer.js';
import type { Tool } from './model/tool.js';
import type { PoisonSign } from './poisoning/find-poisoning.js';
import { checkPrompt } from './prompt/check-prompt.js';
import { showable } from './text/quote.js';
import { changeIssue, changesBetween } from './tools/changes.js';
import { checkCombination } from './tools/combination.js';
import { checkChanges, type Fingerprints, fingerprintsOf } from './tools/fingerprints.js';
import { type KnownTool, knowTool } from './tools/known-tool.js';
import { checkLookAlikes } from './tools/look-alikes.js';
import { checkPoisoning } from './tools/poisoning.js';
import { checkPrivilege } from './tools/privilege.js';
import { checkShadowing } from './tools/shadowing.js';
import { type Speaker, speakersOf } from './tools/speakers.js';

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
  /** What looked for poisoning. */
  detectors: string[];
}

/** What is known beyond the definitions. */
interface Known {
  approved?: Fingerprints;
  advised?: AdvisedPackage[];
  /** What a sentence model has found in each tool, if one has run. */
  further?: Map<Tool, PoisonSign[]>;
}

export interface Agent extends Offer {
  framework?: string;
  systemPrompt?: string | null;
  /** Evidence then points into the prompt without quoting it. */
  isPromptPrivate?: boolean;
  approved?: Fingerprints;
  approvedOffer?: Offer;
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

interface Parts extends Pick<Analysis, 'issues' | 'skipped'> {
  tools: KnownTool[];
  speakers: Speaker[];
}

function analyse({ tools, speakers, ...more }: Parts, { approved, further }: Known): Analysis {
  const issues = [
    ...speakers.flatMap((speaker) => checkPoisoning(speaker, further?.get(speaker.definition))),
    ...checkShadowing(speakers, tools),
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
    detectors: ['rules', 'classifier', ...(further ? ['sentence-model'] : [])],
  };
}

function changesIn(offer: Offer, approved: Offer | undefined, server?: string): Issue[] {
  return approved ? changesBetween(approved, offer).map((each) => changeIssue(each, server)) : [];
}

export function analyseAgent(agent: Agent): Analysis {
  const tools = agent.tools.map((tool) => knowTool(tool, agent.framework));
  const prompt = agent.systemPrompt?.trim() ? agent.systemPrompt : null;
  const issues = [
    ...(prompt ? checkPrompt(prompt, tools, !agent.isPromptPrivate) : []),
    // To take a tool away from an agent only lessens what it can do.
    ...changesIn(agent, agent.approvedOffer).filter(({ change }) => change !== 'removed'),
  ];
  const skipped = prompt ? [] : [{ check: 'system_prompt', reason: 'No system prompt was sent.' }];
  return analyse({ tools, speakers: speakersOf(agent), issues, skipped }, agent);
}

/** The servers of one client share a model, so their tools are judged together. */
export function analyseServers(servers: McpServer[], known: Known = {}): Analysis {
  const toolless = servers.filter(({ tools, isListed }) => tools.length === 0 && !isListed);
  const names = showable(toolless.map(({ name }) => name ?? 'the server').join(', '));
  const unlisted = { check: 'tools', reason: `No tools were sent or listed for: ${names}.` };
  const parts = {
    tools: servers.flatMap(({ name, tools }) => tools.map((tool) => knowTool(tool, 'mcp', name))),
    speakers: servers.flatMap((server) => speakersOf(server, server.name)),
    issues: servers.flatMap((server) => [
      ...checkServer(server, known.advised),
      ...changesIn(server, server.approved, server.name),
    ]),
    skipped: [...servers.flatMap(unjudgedAuth), ...(toolless.length > 0 ? [unlisted] : [])],
  };
  return analyse(parts, known);
}
