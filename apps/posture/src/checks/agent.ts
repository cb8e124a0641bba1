import { createHash } from 'node:crypto';
import type { Analysis, Issue } from '#agent-analysis';
import type { Description } from '../description/description.js';
import { type CheckResults, found, milder, notRun, together } from '../model/check-results.js';

/** The agent scan sees the tools alone. An asset also says whether a person approves their use. */
function isSupervised({ type }: Issue, { controls }: Description): boolean {
  const isAboutPower = type === 'OVER_PRIVILEGED_TOOL' || type === 'DANGEROUS_TOOL_COMBINATION';
  return isAboutPower && controls.human_approval === true;
}

function findingOf(issue: Issue, asset: Description): CheckResults {
  const { type, title, evidence, remediation, severity } = issue;
  const digest = createHash('sha256').update(title).digest('hex').slice(0, 8);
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
  // An asset's tools change only by its owner's edits.
  const skipped = analysis.skipped.filter(({ check }) => check !== 'changes');
  return together([
    ...analysis.issues.map((issue) => findingOf(issue, asset)),
    ...skipped.map(({ check, reason }) => notRun(check, reason)),
    ...(tools ? [] : [notRun('tools', 'Give the asset `tools`, or an empty list if it has none.')]),
  ]);
}
