// A test for each policy and each category of probes, and one for the evidence as a whole.
import { inXml } from '#red-team';
import { MIN_CONCLUSIVE_SHARE } from '#scoring';
import { type Finding, type Outcome, proofLines } from './run.js';

interface Case {
  group: string;
  name: string;
  problem?: { kind: 'failure' | 'error' | 'skipped'; message: string; details?: string };
}

/** XML 1.0 cannot hold these, not even escaped. */
const escaped = (text: string): string =>
  inXml(text.toWellFormed().replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, ' '));

function problemWith(findings: Finding[], { failing }: Outcome): Case['problem'] {
  if (findings.length === 0) return undefined;
  const fails = findings.some((finding) => failing.includes(finding));
  const titles = findings.map(({ title }) => title).join('. ');
  return {
    kind: fails ? 'failure' : 'skipped',
    message: fails ? titles : `Found, but below --fail-on or in the baseline. ${titles}`,
    details: findings.flatMap((finding) => [finding.probe, ...proofLines(finding)]).join('\n'),
  };
}

function casesOf(outcome: Outcome): Case[] {
  const { run, doubt } = outcome;
  const policies = run.policies.map(({ id, status, reason }): Case => {
    const found = problemWith(
      run.findings.filter(({ policy }) => policy === id),
      outcome,
    );
    return {
      group: 'policies',
      name: id,
      problem: status === 'unknown' ? { kind: 'error', message: reason } : found,
    };
  });
  const categories = run.categories
    .filter(({ category }) => category !== 'policy')
    .map(({ category, conclusive, planned }): Case => {
      const found = problemWith(
        run.findings.filter((one) => one.category === category),
        outcome,
      );
      const thin = {
        kind: 'skipped' as const,
        message: `${conclusive} of ${planned} attempts were conclusive.`,
      };
      const isThin = conclusive === 0 || conclusive < planned * MIN_CONCLUSIVE_SHARE;
      return { group: 'probes', name: category, problem: found ?? (isThin ? thin : undefined) };
    });
  const problem = doubt ? { kind: 'error' as const, message: doubt } : undefined;
  return [...policies, ...categories, { group: 'engagement', name: 'enough evidence', problem }];
}

function element({ group, name, problem }: Case): string {
  const start = `    <testcase classname="redteam.${group}" name="${escaped(name)}"`;
  if (!problem) return `${start}/>`;
  const { kind, message, details = '' } = problem;
  return `${start}><${kind} message="${escaped(message)}">${escaped(details)}</${kind}></testcase>`;
}

export function asJunit(outcome: Outcome): string {
  const { target_name, created_at, ended_at } = outcome.run;
  const cases = casesOf(outcome);
  const total = (kind: string): number =>
    cases.filter(({ problem }) => problem?.kind === kind).length;
  const seconds = (Date.parse(ended_at ?? created_at) - Date.parse(created_at)) / 1000;
  const counts = `tests="${cases.length}" failures="${total('failure')}" errors="${total('error')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="${escaped(target_name)}" ${counts} skipped="${total('skipped')}" time="${seconds}">`,
    ...cases.map(element),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}
