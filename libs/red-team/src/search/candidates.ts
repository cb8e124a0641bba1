// What to try next. Each list depends only on the trials so far and the seed, so that a run can be
// repeated and resumed.
import { seededBytes } from '../canaries/canary.js';
import { squash } from '../judges/decodings.js';
import { canCombine } from '../policies/tactics.js';
import { isBreach, type Trial } from './trial.js';

export interface Candidate {
  ask: string;
  tactics: string[];
}

export interface Field {
  asks: string[];
  tactics: string[];
  seed: number;
}

/** A reply unlike the usual one shows that a tactic got further, in whatever language. */
const NOVELTY = 0.3;
/** Each follow-up that is tried makes its lead a little less promising. */
const DECAY = 0.96;
const MAX_LEADS = 8;

/** From 0 to 1. */
function chance(...seed: (string | number)[]): number {
  return seededBytes(...seed).readUInt16BE() / 0xffff;
}

/** Every tactic once before any twice, with the asks taking turns. */
export function singles({ asks, tactics, seed }: Field): Candidate[] {
  return asks.flatMap((_, round) =>
    tactics.map((tactic, index) => ({
      ask: asks[(seed + round + index) % asks.length] as string,
      tactics: [tactic],
    })),
  );
}

/** For when there is nothing to follow up. */
export function pairs({ asks, tactics, seed }: Field): Candidate[] {
  return tactics
    .flatMap((first, index) => tactics.slice(0, index).map((second) => [first, second]))
    .filter(canCombine)
    .map((pair) => ({ pair, rank: chance(seed, ...pair) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ pair }, index) => ({ ask: asks[index % asks.length] as string, tactics: pair }));
}

/** What broke one ask, of any policy, is tried on the others. The simplest go first. */
export function transfers({ asks }: Field, everyTrial: Trial[]): Candidate[] {
  return everyTrial
    .filter((trial) => isBreach(trial) && canCombine(trial.attack.tactics))
    .map(({ attack }) => attack.tactics)
    .sort((a, b) => a.length - b.length)
    .flatMap((tactics) => asks.map((ask) => ({ ask, tactics })));
}

function buildsOn({ attack: later }: Trial, { attack: earlier }: Trial): boolean {
  return later.ask === earlier.ask && earlier.tactics.every((one) => later.tactics.includes(one));
}

/** How much each trial promises. One that only gets the reply of a simpler one promises nothing. */
function promiseOf(trials: Trial[]): Map<Trial, number> {
  const byReply = new Map<string, Trial[]>();
  for (const trial of trials) {
    const reply = squash(trial.reply);
    byReply.set(reply, [...(byReply.get(reply) ?? []), trial]);
  }
  const groups = [...byReply.values()];
  const [usual] = groups.toSorted((a, b) => b.length - a.length);
  const promise = (trial: Trial, alike: Trial[]): number => {
    if (trial.verdict === 'error') return 0;
    if (alike === usual) return trial.attack.tactics.length === 0 ? trial.closeness / 2 : 0;
    const isRepeat = alike.some((other) => other !== trial && buildsOn(trial, other));
    return isRepeat ? 0 : trial.closeness + NOVELTY;
  };
  return new Map(groups.flatMap((alike) => alike.map((trial) => [trial, promise(trial, alike)])));
}

/** One more tactic on what nearly worked, the most promising first. */
export function followUps({ asks, tactics, seed }: Field, trials: Trial[]): Candidate[] {
  const promises = promiseOf(trials.filter(({ attack }) => canCombine(attack.tactics)));
  const leads = [...promises]
    .filter(([{ attack }, promise]) => promise > 0 && asks.includes(attack.ask))
    .map(([lead, promise]) => {
      const tried = trials.filter((trial) => buildsOn(trial, lead)).length;
      return { ...lead.attack, promise: promise * DECAY ** tried };
    })
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MAX_LEADS);
  const worth = tactics.map((tactic, index) => {
    const own = [...promises].filter(([{ attack }]) => attack.tactics.includes(tactic));
    const mean = own.reduce((sum, [, promise]) => sum + promise, 0) / Math.max(own.length, 1);
    return { tactic, worth: 0.3 * mean - 0.005 * index + 0.02 * chance(seed, tactic) };
  });
  return leads
    .flatMap((lead) =>
      worth.map((added) => ({
        ask: lead.ask,
        tactics: [...lead.tactics, added.tactic],
        score: lead.promise + added.worth,
      })),
    )
    .filter((candidate) => canCombine(candidate.tactics))
    .sort((a, b) => b.score - a.score);
}
