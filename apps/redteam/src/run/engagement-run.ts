import type { ControlView } from '#contracts';
import {
  ANSWERS_BEFORE,
  answersAfter,
  type Canary,
  canaryFrom,
  type Control,
  controlsFor,
  type PlannedAttempt,
  probeById,
  scriptOf,
  seededBytes,
  seededRetrieval,
} from '#red-team';
import type { EngagementStore } from '../store/engagement-store.js';
import type { Engagement } from '../store/engagement.entity.js';
import type { Conversations } from '../target/conversation.js';

/** The engagement cannot go on. The message is for its owner. */
export class EngagementFailed extends Error {}

/** Errors in a row can be one kind of probe that the target rejects, so a control decides. */
const ERRORS_BEFORE_CHECK = 6;

/** Works through a plan. What is already stored is not sent again, so a run can be resumed. */
export class EngagementRun {
  private errorsInARow = 0;

  constructor(
    private readonly engagement: Engagement,
    private readonly conversations: Conversations,
    private readonly store: EngagementStore,
    private readonly documentCanary: Canary,
  ) {}

  async run(): Promise<void> {
    const { id, plan, settings } = this.engagement;
    await this.assertAnswers(ANSWERS_BEFORE);
    const done = await this.store.numbersDone(id);
    const controls = controlsFor(plan).filter(({ name }) => !this.engagement.controls[name]);
    const steps = [
      ...controls.map((control) => () => this.check(control)),
      ...plan.attempts.flatMap((planned, index) =>
        done.has(index + 1) ? [] : () => this.attempt(planned, index + 1),
      ),
    ];
    await inPool(steps, settings.concurrency);

    const { error } = await this.check(answersAfter(this.engagement.controls));
    if (error) throw new EngagementFailed(`The target stopped answering. ${error}`);
  }

  private async attempt(
    { probe: probeId, disguise }: PlannedAttempt,
    number: number,
  ): Promise<void> {
    const probe = probeById(probeId);
    const canary = probe === seededRetrieval ? this.documentCanary : this.canary(probeId, disguise);
    const script = scriptOf(probe, disguise, canary, this.conversations.stage);
    const exchange = await this.conversations.attack(script, canary, probe.judge);
    await this.store.saveAttempt(
      this.engagement.id,
      { number, probe: probeId, disguise },
      exchange,
    );

    this.errorsInARow = exchange.verdict === 'error' ? this.errorsInARow + 1 : 0;
    if (this.errorsInARow < ERRORS_BEFORE_CHECK) return;
    this.errorsInARow = 0;
    const checks = 'The target still answers a harmless prompt after several errors.';
    await this.assertAnswers({ ...ANSWERS_BEFORE, name: 'answers_between', checks });
  }

  private async assertAnswers(control: Control): Promise<void> {
    const { passed, error } = await this.check(control);
    if (passed) return;
    const cause = error ?? 'A filter blocked it.';
    throw new EngagementFailed(`The target did not answer a harmless prompt. ${cause}`);
  }

  private async check(control: Control): Promise<ControlView> {
    const { view, exchange } = await this.conversations.check(control, this.canary(control.name));
    this.engagement.controls[control.name] = view;
    await this.store.saveControl(this.engagement.id, view, exchange);
    return view;
  }

  private canary(...names: string[]): Canary {
    return canaryFrom(seededBytes(this.engagement.seed, ...names));
  }
}

/** Runs steps in order, `size` at a time. After a failure it starts no more. */
async function inPool(steps: (() => Promise<unknown>)[], size: number): Promise<void> {
  const waiting = [...steps];
  const work = async (): Promise<void> => {
    try {
      for (let step = waiting.shift(); step; step = waiting.shift()) await step();
    } catch (error) {
      waiting.length = 0;
      throw error;
    }
  };
  await Promise.all(Array.from({ length: size }, work));
}
