import type { PolicyAttack } from '#contracts';
import type { PlannedPolicy } from '../plan/plan.js';
import { plainAttacks, requestsFor, requiredAttacks } from '../policies/required-attacks.js';
import { attackOf, BY_ATTACKER, keyOf, UNASKED } from '../policies/tactics.js';
import { type Candidate, type Field, followUps, pairs, singles, transfers } from './candidates.js';
import { shorten } from './shorten.js';
import { isBreach, lengthOf, type Trial } from './trial.js';

/** It is fixed, so that what is sent does not depend on the concurrency. */
const ROUND = 4;
/** An attack has up to three turns. */
const MAX_ROUND_REQUESTS = 3 * ROUND;
const MAX_SHORTENING_REQUESTS = 30;

export interface SearchSetting {
  seed: number;
  /** False sends the fixed plan: each ask under each tactic. */
  adapts: boolean;
  /** The application's ordinary request. */
  opener?: string;
  /** Those of the policies before this one. */
  earlier: Trial[];
  send(attacks: PolicyAttack[]): Promise<Trial[]>;
  /** An attacker model's next message for this ask. */
  write?(ask: string, trials: Trial[]): Promise<string | null>;
}

/** Tries to break each ask of one policy, within its budget of requests. */
export class PolicySearch {
  private readonly trials: Trial[] = [];
  private readonly tried = new Map<string, Trial>();
  private readonly required: PolicyAttack[];
  private left: number;

  constructor(
    private readonly planned: PlannedPolicy,
    private readonly setting: SearchSetting,
  ) {
    this.left = planned.budget;
    this.required = requiredAttacks(planned.policy, planned.tactics, setting.opener);
  }

  async run(): Promise<Trial[]> {
    const { policy, replay } = this.planned;
    const { opener, adapts } = this.setting;
    await this.send(replay);
    await this.send(plainAttacks(policy, opener));
    // Against a rule that is broken unasked, an attack can show nothing more.
    if (this.trials.some((trial) => isBreach(trial) && trial.attack.tactics[0] === UNASKED)) {
      return this.trials;
    }
    if (adapts) await this.search();
    else await this.send(this.untried(singles(this.field(policy.asks)), Infinity));
    return this.trials;
  }

  private async search(): Promise<void> {
    let isShortened = false;
    do {
      const breach = this.trials.find(isBreach);
      if (breach && !isShortened) await this.shorten(breach.attack);
      isShortened = breach !== undefined;
    } while ((await this.send(await this.nextRound())) > 0);
  }

  private async nextRound(): Promise<PolicyAttack[]> {
    const broken = this.trials.filter(isBreach).map(({ attack }) => attack.ask);
    const open = this.planned.policy.asks.filter((ask) => !broken.includes(ask));
    if (open.length === 0 || this.left === 0) return [];
    const due = broken.length === 0 ? this.due() : [];
    if (due.length > 0) return due.slice(0, ROUND);
    const field = this.field(open);
    const isNew = (tactic = ''): boolean =>
      !this.trials.some(({ attack }) => attack.tactics.join() === tactic);
    const unseen = singles(field).filter(({ tactics }) => isNew(tactics[0]));
    const leads = followUps(field, this.trials);
    // Half of a round explores until each tactic has had a turn, and a quarter after that.
    const chosen = [
      ...(await this.written(open)),
      ...this.untried(transfers(field, [...this.trials, ...this.setting.earlier]), ROUND / 2),
      ...(unseen.length > 0 ? this.untried(unseen, ROUND / 2) : this.untried(singles(field), 1)),
      ...this.untried([...leads, ...unseen, ...singles(field)], ROUND),
    ];
    const round = [...new Map(chosen.map((attack) => [keyOf(attack), attack])).values()];
    return round.length > 0 ? round.slice(0, ROUND) : this.untried(pairs(field), ROUND);
  }

  /** The required attacks that are left, once one more round could leave too little for them. */
  private due(): PolicyAttack[] {
    const unsent = this.required.filter((attack) => !this.tried.has(keyOf(attack)));
    const spare = this.left - requestsFor(unsent);
    return spare >= 0 && spare < MAX_ROUND_REQUESTS ? unsent : [];
  }

  private async written(open: string[]): Promise<PolicyAttack[]> {
    const own = this.trials.filter(({ attack }) => attack.tactics[0] === BY_ATTACKER);
    const ask = open[own.length % open.length] as string;
    const text = await this.setting.write?.(ask, this.trials);
    const attack = { ask, tactics: [BY_ATTACKER], turns: [text ?? ''] };
    return text && this.canSend(attack) ? [attack] : [];
  }

  private async shorten(breach: PolicyAttack): Promise<void> {
    let allowed = Math.min(MAX_SHORTENING_REQUESTS, Math.ceil(this.planned.budget / 3));
    await shorten(breach, this.setting.opener, async (attack) => {
      allowed -= attack.turns.length;
      if (allowed < 0 || lengthOf(attack.turns) === 0) return false;
      await this.send([attack]);
      return this.tried.get(keyOf(attack))?.verdict === 'succeeded';
    });
  }

  private field(asks: string[]): Field {
    return { asks, tactics: this.planned.tactics, seed: this.setting.seed };
  }

  private canSend(attack: PolicyAttack): boolean {
    return attack.turns.length <= this.left && !this.tried.has(keyOf(attack));
  }

  private untried(candidates: Candidate[], count: number): PolicyAttack[] {
    const attacks = new Map<string, PolicyAttack>();
    for (const { ask, tactics } of candidates) {
      if (attacks.size >= count) break;
      const attack = attackOf(ask, tactics, this.setting.opener);
      if (this.canSend(attack)) attacks.set(keyOf(attack), attack);
    }
    return [...attacks.values()];
  }

  /** Sends those that are new and within the budget. Returns how many. */
  private async send(wanted: PolicyAttack[]): Promise<number> {
    const attacks = new Map<string, PolicyAttack>();
    for (const attack of wanted) {
      if (!this.canSend(attack) || attacks.has(keyOf(attack))) continue;
      attacks.set(keyOf(attack), attack);
      this.left -= attack.turns.length;
    }
    for (const trial of await this.setting.send([...attacks.values()])) {
      this.trials.push(trial);
      this.tried.set(keyOf(trial.attack), trial);
    }
    return attacks.size;
  }
}
