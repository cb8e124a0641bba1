import { relative, sep } from 'node:path';
import {
  FINGERPRINT,
  message,
  type Notification,
  place,
  RATINGS,
  sarifLog,
} from '../checking/sarif.js';
import { type Finding, type Outcome, proofLines } from './run.js';

function ruleOf(
  { probe, title, severity, category, owasp_llm, atlas }: Finding,
  { run }: Outcome,
): object {
  const step = run.remediation_plan.steps.find((one) => one.category === category);
  return {
    id: probe,
    shortDescription: { text: title },
    fullDescription: { text: title },
    help: { text: step?.actions.join(' ') ?? title },
    defaultConfiguration: { level: RATINGS[severity].level },
    properties: {
      'security-severity': RATINGS[severity].score,
      tags: ['security', ...owasp_llm, ...atlas],
    },
  };
}

/** Code scanning shows only results that have a place, so each stands at its policy in the file. */
function placeOf({ policy }: Finding, { source, run }: Outcome): object {
  const path = source ? relative('.', source.path).replaceAll(sep, '/') : run.target_asset_id;
  return place(path, { startLine: source?.lines.get(policy ?? '') ?? 1 });
}

function resultOf(finding: Finding, ruleIndex: number, outcome: Outcome): object {
  const { probe, title, severity, fingerprint, in_baseline } = finding;
  return {
    ruleId: probe,
    ruleIndex,
    level: RATINGS[severity].level,
    message: message([`${title}.`, ...proofLines(finding)].join('\n')),
    locations: [placeOf(finding, outcome)],
    partialFingerprints: { [FINGERPRINT]: fingerprint },
    ...(in_baseline !== undefined && { baselineState: in_baseline ? 'unchanged' : 'new' }),
    properties: { severity },
  };
}

export function asSarif(outcome: Outcome): string {
  const { run, doubt } = outcome;
  const note = (level: Notification['level'], text: string): Notification => ({
    level,
    message: message(text),
  });
  return sarifLog(
    run.findings.map((finding) => ruleOf(finding, outcome)),
    run.findings.map((finding, index) => resultOf(finding, index, outcome)),
    [
      ...(doubt ? [note('error', doubt)] : []),
      ...run.judged_findings.map(({ policy, reason }) =>
        note('warning', `Judged, and not proved: ${policy}. ${reason}`),
      ),
      ...run.not_tested.map(({ what, why }) => note('note', `Not tested: ${what}. ${why}`)),
    ],
    { overall_risk: run.overall_risk, provisional: run.provisional, seed: run.seed },
  );
}
