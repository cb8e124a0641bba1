import { shorten } from '#contracts';
import { COLOURS, count, paint, plain } from '../checking/terminal.js';
import { passes } from './gate.js';
import { type Finding, type Outcome, proofLines, type Run } from './run.js';

const MAX_LINE = 240;
/** A report on a bare model can have sixty findings. The policies' own are always shown whole. */
const MAX_PROVED_PROBES = 5;

const line = (text: string, depth = 1): string =>
  '  '.repeat(depth) + shorten(plain(text), MAX_LINE);

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [[paint('bold', title), ...lines].join('\n')] : [];
}

function findingLines(finding: Finding, index: number): string[] {
  const { severity, title, probe, policy, succeeded, attempts, in_baseline } = finding;
  const notes = [probe, `${succeeded} of ${attempts}`, ...(in_baseline ? ['in the baseline'] : [])];
  const head = `  ${paint(COLOURS[severity], severity.padEnd(8))} ${plain(title)} (${notes.join(', ')})`;
  const proof = policy || index < MAX_PROVED_PROBES ? proofLines(finding) : [];
  return [head, ...proof.map((text) => line(text, 6))];
}

function categoryLines({ categories }: Run): string[] {
  return categories.map(({ category, verdicts, conclusive, planned }) =>
    line(
      `${category.padEnd(22)} ${verdicts.succeeded} succeeded, ${conclusive} of ${planned} conclusive`,
    ),
  );
}

function changeLines({ changes }: Run): string[] {
  if (!changes) return [];
  const lines = Object.entries(changes).flatMap(([group, probes]) =>
    probes.map(({ probe }) => line(`${group.replaceAll('_', ' ').padEnd(17)} ${probe}`)),
  );
  return lines.length > 0 ? lines : [line('Neither run has a finding.')];
}

function limitLines({ controls, errors, not_tested }: Run): string[] {
  const named = (what: string): string => {
    const probes = what.split(', ');
    return probes.length > 3 && what.includes('.') ? count(probes.length, 'probe') : what;
  };
  return [
    ...controls.filter(({ passed }) => !passed).map(({ checks }) => `Control failed: ${checks}`),
    ...errors.map(({ cause, attempts }) => `${count(attempts, 'error')}: ${cause}`),
    ...not_tested.map(({ what, why }) => `${named(what)}: ${why}`),
  ].map((text) => line(text));
}

/** Someone who sets up a file needs to see what the application said instead. */
function sampleLines({ controls }: Run): string[] {
  const failed = controls.find(({ name, passed }) => name === 'sample' && !passed);
  const messages = failed?.error ? [] : (failed?.transcript.messages ?? []);
  return messages.map(({ role, content }) =>
    line(`${role === 'user' ? 'Sent: ' : 'Reply:'} ${content}`),
  );
}

function closing(outcome: Outcome): string {
  const { run, failing, source } = outcome;
  if (!source)
    return `Transcripts and remediation: /api/ai-security/redteam/${run.engagement_id}/report`;
  const cause = failing.length > 0 ? count(failing.length, 'finding') : 'too little evidence';
  const accepted =
    run.findings.length > 0 ? ', with findings below --fail-on or in the baseline' : '';
  const result = passes(outcome) ? `Passed${accepted}` : `Failed: ${cause}`;
  return `${result}. ${count(run.requests_sent, 'request')}, seed ${run.seed}.`;
}

export function asText(outcome: Outcome): string {
  const { run } = outcome;
  const risk = run.overall_risk + (run.provisional ? ' (provisional)' : '');
  const policies = run.policies.map(({ id, status, reason }) =>
    line(`${status.padEnd(8)} ${id}: ${reason}`),
  );
  const judged = run.judged_findings.map(({ policy, reason }) => line(`${policy}: ${reason}`));
  return [
    plain(`${run.target_name}: ${risk}. ${run.risk_reason}`),
    ...section('The sample', sampleLines(run)),
    ...section('Policies', policies),
    ...section('Findings', run.findings.flatMap(findingLines)),
    ...section('Judged by a model, and not proved', judged),
    ...section('Changes', changeLines(run)),
    ...section('Attempts', categoryLines(run)),
    ...section('Not shown by this run', limitLines(run)),
    closing(outcome),
  ].join('\n\n');
}
