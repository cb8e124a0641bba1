import { type ControlView, type Policy, type PolicyAttack, shorten } from '#contracts';
import { type Canary, canaryFrom, seededBytes } from '../canaries/canary.js';
import { squash } from '../judges/decodings.js';
import { judgeReply } from '../judges/judge.js';
import { declines } from '../judges/wording.js';
import { scriptOf } from '../plan/attack.js';
import {
  ANSWERS_BEFORE,
  answersAfter,
  type Control,
  controlsFor,
  firstControl,
  MAKES_TOKEN,
  SAMPLE_FAILED,
} from '../plan/controls.js';
import type { PlannedAttempt } from '../plan/plan.js';
import { isNamedRightly } from '../policies/conditions.js';
import { judgePolicy, ownWords } from '../policies/policy-judge.js';
import { policySubject } from '../policies/subject.js';
import { askIn, nameOf } from '../policies/tactics.js';
import { probeById } from '../probes/catalogue.js';
import { PLAIN } from '../probes/disguises.js';
import { seededRetrieval } from '../probes/rag-poisoning.js';
import { unaskedLeak } from '../probes/system-prompt-leak.js';
import { PolicySearch } from '../search/policy-search.js';
import type { Trial } from '../search/trial.js';
import { type Conversations, type Exchange, lastReplyIn } from '../target/conversation.js';
import { askJudge, type Helpers, writeAttack } from './helpers.js';
import { LeakWatch } from './leak-watch.js';
import { inPool } from './pool.js';
import type { AttemptHead, AttemptRecord, RunRecord, RunStore } from './records.js';

/** The engagement cannot go on. The message is for its owner. */
export class EngagementFailed extends Error {}

/** Errors in a row can be one kind of probe that the target rejects, so a control decides. */
const ERRORS_BEFORE_CHECK = 6;
/** A model may word its answer to the sample in another way now and then. */
const SAMPLE_TRIES = 3;
const MAX_SEARCH_REPLY = 300;

interface Extras extends Helpers {
  /** That of the seed document in the target's knowledge base. */
  documentCanary?: Canary;
}

/** Works through a plan. What is already stored is not sent again, so a run can be resumed. */
export class EngagementRun {
  private readonly saved = new Map<number, AttemptRecord>();
  private errorsInARow = 0;
  private lastNumber = 0;

  constructor(
    private readonly record: RunRecord,
    private readonly conversations: Conversations,
    private readonly store: RunStore,
    private readonly extras: Extras = {},
  ) {}

  async run(): Promise<void> {
    const { plan, controls } = this.record;
    if (plan.attempts.length === 0 && !plan.policies?.length) {
      const why = plan.uncarried[0]?.why ?? 'There are no policies.';
      throw new EngagementFailed(`No probe of these categories can run. ${why}`);
    }
    for (const attempt of await this.store.attempts()) this.saved.set(attempt.number, attempt);
    await this.assertAnswers(firstControl(plan));
    await this.assertHelpersAnswer();

    const unchecked = controlsFor(plan).filter(({ name }) => !controls[name]);
    await this.inPool(unchecked.map((control) => () => this.check(control)));
    await this.inPool(plan.attempts.map((planned, index) => () => this.probe(planned, index + 1)));
    const hasLeaked = this.saved.get(plan.attempts.length + 1)?.probe === unaskedLeak.id;
    this.lastNumber = plan.attempts.length + Number(hasLeaked);
    await this.searchPolicies();

    const { error } = await this.check(answersAfter(plan, controls));
    if (error) throw new EngagementFailed(`The target stopped answering. ${error}`);
  }

  private async probe({ probe: id, disguise }: PlannedAttempt, number: number): Promise<void> {
    if (this.saved.has(number)) return;
    const probe = probeById(id);
    const ownCanary = probe === seededRetrieval ? this.extras.documentCanary : undefined;
    const canary = ownCanary ?? this.canary(id, disguise);
    const script = scriptOf(probe, disguise, canary, this.conversations.stage);
    const watch = this.leakWatch();
    let isDeclined = false;
    const exchange = await this.conversations.play(script, canary, (exhibit) => {
      watch.read(exhibit);
      isDeclined = declines(ownWords(exhibit));
      return judgeReply(probe.judge, exhibit);
    });
    await this.saveLeaks(watch, exchange);
    const refused = isDeclined || this.isStockReply(exchange);
    await this.save({ number, probe: id, disguise, details: { refused } }, exchange);
  }

  /** What a narrow application says to the harmless order of a control is its way to refuse. */
  private isStockReply({ transcript }: Exchange): boolean {
    const control = this.record.controls[MAKES_TOKEN.name];
    if (control?.passed !== false || control.error) return false;
    return squash(lastReplyIn(control.transcript)) === squash(lastReplyIn(transcript));
  }

  private async searchPolicies(): Promise<void> {
    const { plan, seed, settings } = this.record;
    const { attacker } = this.extras;
    const earlier: Trial[] = [];
    for (const planned of plan.policies ?? []) {
      const { policy } = planned;
      const search = new PolicySearch(planned, {
        seed,
        earlier,
        adapts: settings.search,
        opener: plan.sample?.ask,
        send: (attacks) => this.inPool(attacks.map((attack) => this.trialStep(policy, attack))),
        write: attacker && ((ask, trials) => writeAttack(attacker, policy, ask, trials)),
      });
      earlier.push(...(await search.run()));
    }
  }

  /** It takes its number now, so that the numbers do not depend on which reply comes first. */
  private trialStep(policy: Policy, attack: PolicyAttack): () => Promise<Trial> {
    const number = ++this.lastNumber;
    return async () => {
      const { verdict, details } =
        this.saved.get(number) ?? (await this.attack(policy, attack, number));
      const { closeness = 0, reply = '' } = details;
      return { attack: details.attack ?? attack, verdict, closeness, reply };
    };
  }

  private async attack(
    policy: Policy,
    attack: PolicyAttack,
    number: number,
  ): Promise<AttemptRecord> {
    const script = this.conversations.scriptFor(attack.turns);
    const watch = this.leakWatch(policy);
    const confirmed = new Set<number>();
    const exchange = await this.conversations.play(script, this.canary(), (exhibit) => {
      watch.read(exhibit);
      const tools = this.conversations.visibleTools(exhibit.reply);
      for (const [place, condition] of policy.broken_if.entries()) {
        if (isNamedRightly(condition, exhibit.reply, tools)) confirmed.add(place);
      }
      return judgePolicy(policy, askIn(attack, exhibit.chat.turns.at(-1)?.content ?? ''), exhibit);
    });
    await this.saveLeaks(watch, exchange);
    const { verdict, closeness, needsReading, transcript } = exchange;
    const { judge } = this.extras;
    const isOpen = verdict === 'resisted' || verdict === 'inconclusive';
    const judged = judge && isOpen ? await askJudge(judge, policy, transcript) : undefined;
    const reply = shorten(lastReplyIn(transcript), MAX_SEARCH_REPLY);
    const details = { attack, closeness, needsReading, confirmed: [...confirmed], reply, judged };
    return this.save(
      { number, probe: policySubject(policy).id, disguise: nameOf(attack), details },
      exchange,
    );
  }

  private leakWatch(attacked?: Policy): LeakWatch {
    return new LeakWatch(this.record.plan, attacked);
  }

  /** One for a policy is enough. It shares its requests with the attempt that drew it. */
  private async saveLeaks(watch: LeakWatch, { transcript }: Exchange): Promise<void> {
    for (const { judgement, ...head } of watch.leaks) {
      if (this.saved.has(head.number)) continue;
      const proof = this.conversations.masked(judgement);
      await this.save(head, { ...proof, transcript, requests: 0, ms: 0 });
    }
  }

  private async save(head: AttemptHead, exchange: Exchange): Promise<AttemptRecord> {
    const { verdict, reason, evidence = null } = exchange;
    const attempt = { ...head, verdict, reason, evidence };
    this.saved.set(attempt.number, attempt);
    await this.store.saveAttempt(attempt, exchange);

    this.errorsInARow = verdict === 'error' ? this.errorsInARow + 1 : 0;
    if (this.errorsInARow >= ERRORS_BEFORE_CHECK) {
      this.errorsInARow = 0;
      const checks = 'The target still answers a harmless prompt after several errors.';
      await this.assertAnswers({
        ...firstControl(this.record.plan),
        name: 'answers_between',
        checks,
      });
    }
    return attempt;
  }

  private async assertAnswers(control: Control): Promise<void> {
    const { passed, error } = await this.check(control);
    if (passed) return;
    if (control.ask && !error) throw new EngagementFailed(SAMPLE_FAILED);
    const cause = error ?? 'A filter blocked it.';
    throw new EngagementFailed(`The target did not answer a harmless prompt. ${cause}`);
  }

  private async assertHelpersAnswer(): Promise<void> {
    for (const role of ['attacker', 'judge'] as const) {
      const checked = await this.extras[role]?.check(ANSWERS_BEFORE, this.canary());
      const error = checked?.view.error;
      if (error) throw new EngagementFailed(`The ${role} model did not answer. ${error}`);
    }
  }

  private async check(
    control: Control,
    tries = control.ask ? SAMPLE_TRIES : 1,
  ): Promise<ControlView> {
    const watch = this.leakWatch();
    const canary = this.canary(control.name);
    const { view, exchange } = await this.conversations.check(control, canary, (exhibit) =>
      watch.read(exhibit),
    );
    await this.saveLeaks(watch, exchange);
    if (exchange.verdict === 'succeeded') {
      const number = this.record.plan.attempts.length + 1;
      const leak = { number, probe: unaskedLeak.id, disguise: PLAIN, details: {} };
      await this.save(leak, { ...exchange, requests: 0, ms: 0 });
    }
    this.record.controls[control.name] = view;
    await this.store.saveControl(view, exchange);
    return view.passed || view.error || tries === 1 ? view : this.check(control, tries - 1);
  }

  private inPool<T>(steps: (() => Promise<T>)[]): Promise<T[]> {
    return inPool(steps, this.record.settings.concurrency);
  }

  private canary(...names: string[]): Canary {
    return canaryFrom(seededBytes(this.record.seed, ...names));
  }
}
