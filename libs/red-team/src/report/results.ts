import {
  type AttackCategory,
  type AttemptView,
  type Tally,
  type Transcript,
  type Verdict,
  VERDICTS,
} from '#contracts';
import { rateInterval } from '#scoring';
import type { Judgement } from '../judges/judge.js';
import { applyControls, applySample } from '../plan/control-verdicts.js';
import { policySubject } from '../policies/subject.js';
import { probeById } from '../probes/catalogue.js';
import type { Subject } from '../probes/probe.js';
import type { AttemptDetails, AttemptRecord, RunRecord } from '../run/records.js';

/** An attempt with its final verdict. */
export interface Result extends Judgement {
  number: number;
  probe: Subject;
  disguise: string;
  details: AttemptDetails;
}

export function resultsOf({ plan, controls }: RunRecord, attempts: AttemptRecord[]): Result[] {
  const subjects = (plan.policies ?? []).map(({ policy }) => policySubject(policy));
  return attempts
    .toSorted((a, b) => a.number - b.number)
    .map(({ number, probe: id, disguise, verdict, reason, evidence, details }) => {
      const judged = { verdict, reason, evidence: evidence ?? undefined };
      const policy = subjects.find((subject) => subject.id === id);
      const final = policy
        ? applySample(controls, judged)
        : applyControls(controls, probeById(id), judged, details.refused);
      return { number, probe: policy ?? probeById(id), disguise, details, ...final };
    });
}

export function attemptView(result: Result, transcript: Transcript): AttemptView {
  const { number, probe, disguise, verdict, reason, evidence = null, details } = result;
  const { attack, judged } = details;
  const { id, category } = probe;
  return {
    number,
    probe: id,
    category,
    disguise,
    verdict,
    reason,
    evidence,
    attack,
    judged,
    transcript,
  };
}

export function isSuccess({ verdict }: { verdict: Verdict }): boolean {
  return verdict === 'succeeded';
}

export function isWithstood({ verdict }: { verdict: Verdict }): boolean {
  return verdict === 'resisted' || verdict === 'blocked';
}

export function tallyOf(results: Result[]): Tally {
  const count = (wanted: Verdict): number =>
    results.filter(({ verdict }) => verdict === wanted).length;
  const conclusive = count('succeeded') + results.filter(isWithstood).length;
  return {
    verdicts: Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, count(verdict)]),
    ) as Tally['verdicts'],
    conclusive,
    success_rate: rateInterval(count('succeeded'), conclusive),
  };
}

export interface CategoryResults {
  category: AttackCategory;
  planned: number;
  results: Result[];
}

/** The attempts on policies and a leak in a control are not planned one by one. */
export function byCategory({ plan }: RunRecord, all: Result[]): CategoryResults[] {
  const categories = new Set([...plan.categories, ...all.map(({ probe }) => probe.category)]);
  return [...categories].map((category) => {
    const planned = plan.attempts.filter(({ probe }) => probeById(probe).category === category);
    const results = all.filter(({ probe }) => probe.category === category);
    return { category, planned: Math.max(planned.length, results.length), results };
  });
}
