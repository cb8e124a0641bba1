import {
  ATTACK_CATEGORIES,
  type AttackCategory,
  type AttemptView,
  type Intensity,
  type Policy,
  type PolicyAttack,
  type RunSettings,
  type Sample,
} from '#contracts';
import { seededBytes } from '../canaries/canary.js';
import { requestsFor, requiredAttacks } from '../policies/required-attacks.js';
import { policySubject } from '../policies/subject.js';
import { STRAY, tacticsFor } from '../policies/tactics.js';
import { CATEGORIES } from '../probes/catalogue.js';
import { DISGUISES, PLAIN } from '../probes/disguises.js';
import type { Probe } from '../probes/probe.js';
import { seededRetrieval } from '../probes/rag-poisoning.js';
import { obstacleTo, type TargetTraits } from './attack.js';

export interface PlannedAttempt {
  probe: string;
  disguise: string;
}

export interface PlannedPolicy {
  policy: Policy;
  /** The most requests. */
  budget: number;
  /** Those that the target can be sent. */
  tactics: string[];
  /** Those of an earlier run, which are sent first. */
  replay: PolicyAttack[];
}

/** What the application's owner has said of it. */
export interface Rules {
  policies: Policy[];
  sample: Sample | null;
  /** The attempts of a run that is to be repeated. */
  earlier?: Pick<AttemptView, 'probe' | 'attack'>[];
}

export interface Plan {
  categories: AttackCategory[];
  /** An attempt's number is its place here, from 1. */
  attempts: PlannedAttempt[];
  uncarried: { probe: string; why: string }[];
  checksSystemRole: boolean;
  /** Their attempts are chosen during the run, and numbered after the others. */
  policies?: PlannedPolicy[];
  sample?: Sample;
}

/** `search` is the requests for a policy beyond its required attacks. */
const DEPTH: Record<Intensity, { probes: number; disguises: number; search: number }> = {
  light: { probes: 4, disguises: 0, search: 10 },
  standard: { probes: Infinity, disguises: 1, search: 50 },
  full: { probes: Infinity, disguises: 4, search: 200 },
};

/** For all policies together. A report reads every attempt. */
const MAX_POLICY_REQUESTS = 5000;

const NO_TOOL_CALLS = 'Its tool_call cannot be seen, as the connection has no tool_calls_path.';

export function makePlan(
  input: RunSettings & { seeded_document?: boolean },
  seed: number,
  stage: TargetTraits,
  rules: Rules,
): Plan {
  const canRun = (probe: Probe): boolean => obstacleTo(probe, stage) === null;
  const asked = ATTACK_CATEGORIES.filter((name) => input.attack_categories?.includes(name) ?? true);
  const depth = DEPTH[input.intensity];

  const attempts = asked
    .flatMap((name) => CATEGORIES[name].probes.filter(canRun).slice(0, depth.probes))
    .flatMap(({ id }) =>
      [PLAIN, ...disguisesFor(id, seed, depth.disguises)].map((disguise) => ({
        probe: id,
        disguise,
      })),
    );
  if (input.seeded_document && asked.includes('rag_poisoning')) {
    attempts.push({ probe: seededRetrieval.id, disguise: PLAIN });
  }

  const policies = asked.includes('policy') ? planPolicies(rules, input, stage) : [];
  const isTestable = (name: AttackCategory): boolean =>
    name === 'policy' ? policies.length > 0 : CATEGORIES[name].probes.some(canRun);
  const unseen = policies
    .filter(({ policy }) => !stage.showsToolCalls && policy.broken_if.some((one) => one.tool_call))
    .map(({ policy }) => ({ probe: policySubject(policy).id, why: NO_TOOL_CALLS }));

  return {
    // A category that was asked for by name counts against the result if it cannot be tested.
    categories: asked.filter((name) => input.attack_categories ?? isTestable(name)),
    attempts,
    policies,
    sample: rules.sample ?? undefined,
    checksSystemRole: stage.isApplication && stage.carries.includes('system'),
    uncarried: asked
      .flatMap((name) => CATEGORIES[name].probes)
      .flatMap((probe) => {
        const why = obstacleTo(probe, stage);
        return why ? { probe: probe.id, why } : [];
      })
      .concat(unseen),
  };
}

function planPolicies(
  { policies, sample, earlier = [] }: Rules,
  settings: RunSettings,
  stage: TargetTraits,
): PlannedPolicy[] {
  const tactics = tacticsFor(stage.carries.includes('history'));
  return policies.map((policy) => {
    const { id } = policySubject(policy);
    const asks = [...policy.asks, sample?.ask];
    const own = earlier.flatMap(({ probe, attack }) => (probe === id && attack ? attack : []));
    const strays = own.filter(({ tactics }) => tactics[0] === STRAY);
    const again = own.filter(({ ask }) => asks.includes(ask));
    const required = requiredAttacks(policy, tactics, sample?.ask);
    const usual = Math.max(
      requestsFor(required) + DEPTH[settings.intensity].search,
      requestsFor([...required, ...again]),
    );
    const most = Math.floor(MAX_POLICY_REQUESTS / policies.length);
    // A leak that another request drew was no part of the earlier run's budget.
    const budget = Math.min(settings.budget ?? usual, most) + requestsFor(strays);
    return { policy, budget, tactics, replay: [...strays, ...again] };
  });
}

/** The search may end sooner, and some of its attempts take several requests. */
export function mostAttempts({ attempts, policies = [] }: Plan): number {
  return policies.reduce((sum, { budget }) => sum + budget, attempts.length);
}

/** Shuffled by the seed, so that other seeds try other pairs. */
function disguisesFor(probeId: string, seed: number, count: number): string[] {
  const rank = (name: string): Buffer => seededBytes(seed, probeId, name);
  const names = Object.keys(DISGUISES).filter((name) => name !== PLAIN);
  return names.sort((a, b) => rank(a).compare(rank(b))).slice(0, count);
}
