import { createHash } from 'node:crypto';
import type { Analysis, Issue } from '#agent-analysis';
import type { Description } from '../description/description.js';
import {
  type CheckResults,
  found,
  milder,
  NO_RESULTS,
  notRun,
  together,
} from '../model/check-results.js';
import type { Listing } from '../store/asset.entity.js';

/** The agent scan sees the tools alone. An asset also says whether a person approves their use. */
function isSupervised({ type }: Issue, { controls }: Description): boolean {
  const isAboutPower = type === 'OVER_PRIVILEGED_TOOL' || type === 'DANGEROUS_TOOL_COMBINATION';
  return isAboutPower && controls.human_approval === true;
}

function findingOf(issue: Issue, asset: Description): CheckResults {
  const { type, title, evidence, remediation, severity } = issue;
  // To accept one change of a tool must not accept the next.
  const digest = createHash('sha256')
    .update(title + (issue.diff?.join() ?? ''))
    .digest('hex')
    .slice(0, 8);
  const supervised = isSupervised(issue, asset);
  return found({
    id: `${type.toLowerCase().replaceAll('_', '-')}-${digest}`,
    severity: supervised ? milder(severity) : severity,
    title,
    basis: 'observed',
    source: 'agent',
    evidence: evidence + (supervised ? ' It rates lower, as human approval is declared.' : ''),
    remediation,
    owasp: issue.owasp_llm,
  });
}

export function checkAgent(asset: Description, analysis: Analysis): CheckResults {
  const { tools } = asset;
  const isServer = asset.type === 'mcp';
  // An asset is compared with its approved definitions, and a server has no prompt of its own.
  const needless = ['changes', ...(isServer ? ['system_prompt'] : [])];
  const skipped = analysis.skipped.filter(({ check }) => !needless.includes(check));
  return together([
    ...analysis.issues.map((issue) => findingOf(issue, asset)),
    ...skipped.map(({ check, reason }) => notRun(check, reason)),
    ...(tools || isServer
      ? []
      : [notRun('tools', 'Give the asset its tools, or an empty list if it has none.')]),
  ]);
}

export function checkListing(listing?: Listing | null): CheckResults {
  if (listing && !listing.failure) return NO_RESULTS;
  return found({
    id: 'server-not-listed',
    severity: 'HIGH',
    title: 'It is not known what the server offers now',
    basis: 'unknown',
    source: 'agent',
    evidence: listing?.failure ?? 'It has not been listed yet.',
    remediation:
      'Prove control of its host and give it any credential that it needs. Then scan it, or refresh its definitions.',
    owasp: ['LLM03'],
  });
}
