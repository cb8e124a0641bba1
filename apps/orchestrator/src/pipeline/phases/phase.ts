import { type ActiveCve, type Caller, chunksOf, type RunView, type Visibility } from '#contracts';
import type { Bus } from '#platform';
import type { Results } from '../store/results.js';

export interface PhaseContext {
  bus: Bus;
  results: Results;
  maxItems: number;
  trigger: RunView['trigger'];
}

export type Counts = Record<string, number>;

/** It must be safe to run twice. */
export interface Phase {
  name: string;
  run(context: PhaseContext): Promise<Counts>;
}

/** Reports are made once for each class of reader, so that intel applies the 12-hour rule. */
const READERS: Record<Visibility, Caller> = {
  delayed: { kind: 'anonymous' },
  live: { kind: 'admin' },
};

interface Audience {
  visibility: Visibility;
  caller: Caller;
  cves: ActiveCve[];
}

/** Does the work for each class of reader, and returns the counts of the one who sees all. */
export async function forEachAudience(
  { results }: PhaseContext,
  work: (audience: Audience) => Promise<Counts>,
): Promise<Counts> {
  const workFor = async (visibility: Visibility): Promise<Counts> => {
    const cves = (await results.get('active', visibility))?.cves ?? [];
    return work({ visibility, caller: READERS[visibility], cves });
  };
  await workFor('delayed');
  return workFor('live');
}

/** Small enough that a reply with rules or indicators stays far below what Redis can carry. */
const CVES_PER_CALL = 20;

export async function byCve<T>(
  cves: ActiveCve[],
  ask: (ids: string[]) => Promise<Record<string, T>>,
): Promise<Record<string, T>> {
  const all: Record<string, T> = {};
  const ids = cves.map(({ id }) => id);
  for (const some of chunksOf(ids, CVES_PER_CALL)) Object.assign(all, await ask(some));
  return all;
}

export function countOf<T>(items: T[], matches: (item: T) => unknown): number {
  return items.filter(matches).length;
}
