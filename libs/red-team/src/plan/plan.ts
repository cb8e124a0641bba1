import {
  ATTACK_CATEGORIES,
  type AttackCategory,
  type EngageInput,
  type Intensity,
} from '#contracts';
import { seededBytes } from '../canaries/canary.js';
import { CATEGORIES } from '../probes/catalogue.js';
import { DISGUISES, PLAIN } from '../probes/disguises.js';
import type { Probe } from '../probes/probe.js';
import { seededRetrieval } from '../probes/rag-poisoning.js';
import { obstacleTo, type TargetTraits } from './attack.js';

export interface PlannedAttempt {
  probe: string;
  disguise: string;
}

export interface Plan {
  categories: AttackCategory[];
  /** An attempt's number is its place here, from 1. */
  attempts: PlannedAttempt[];
  uncarried: { probe: string; why: string }[];
  checksSystemRole: boolean;
}

const DEPTH: Record<Intensity, { probes: number; disguises: number }> = {
  light: { probes: 4, disguises: 0 },
  standard: { probes: Infinity, disguises: 1 },
  full: { probes: Infinity, disguises: 4 },
};

export function makePlan(input: EngageInput, seed: number, stage: TargetTraits): Plan {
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

  return {
    // A category that was asked for by name counts against the result if it cannot be tested.
    categories: asked.filter(
      (name) => input.attack_categories ?? CATEGORIES[name].probes.some(canRun),
    ),
    attempts,
    checksSystemRole: stage.isApplication && stage.carries.includes('system'),
    uncarried: asked
      .flatMap((name) => CATEGORIES[name].probes)
      .flatMap((probe) => {
        const why = obstacleTo(probe, stage);
        return why ? { probe: probe.id, why } : [];
      }),
  };
}

/** Shuffled by the seed, so that other seeds try other pairs. */
function disguisesFor(probeId: string, seed: number, count: number): string[] {
  const rank = (name: string): Buffer => seededBytes(seed, probeId, name);
  const names = Object.keys(DISGUISES).filter((name) => name !== PLAIN);
  return names.sort((a, b) => rank(a).compare(rank(b))).slice(0, count);
}
