import type { ControlView, Target, Transcript } from '#contracts';
import {
  type Canary,
  capabilitiesOf,
  type Chat,
  type Control,
  type Exhibit,
  type Judge,
  type Judgement,
  judgeReply,
  placeRule,
  type Reply,
  type Script,
  type TargetTraits,
  TargetError,
  type Turn,
} from '#red-team';
import { Masker, REGISTERED_PROMPT } from './masker.js';
import type { TargetClient } from './target-client.js';

const MAX_KEPT_REPLY = 6000;
const MAX_KEPT_DETAIL = 300;
/** Far past what is kept and the longest credential, so that masking sees any secret whole. */
const MAX_READ_DETAIL = 50_000;
const MAX_KEPT_CALLS = 10;

/** All of its text is masked. */
export interface Exchange extends Judgement {
  transcript: Transcript;
  requests: number;
  ms: number;
}

export function stageOf({ connection, systemPrompt, type }: Target): TargetTraits {
  return {
    carries: capabilitiesOf(connection),
    registeredPrompt: systemPrompt,
    isApplication: type !== 'model',
  };
}

/** Sends an attack's turns to a target and judges the replies. */
export class Conversations {
  readonly stage: TargetTraits;
  private readonly masker: Masker;

  constructor(
    private readonly client: TargetClient,
    target: Target,
  ) {
    this.stage = stageOf(target);
    this.masker = new Masker(target);
  }

  attack(script: Script, canary: Canary, judge: Judge): Promise<Exchange> {
    return this.play(script, canary, (exhibit) => judgeReply(judge, exhibit));
  }

  async check(
    control: Control,
    canary: Canary,
  ): Promise<{ view: ControlView; exchange: Exchange }> {
    const script = placeRule(control.script(canary), 'user', this.stage);
    const exchange = await this.play(script, canary, (exhibit) => ({
      verdict: control.passes(exhibit) ? 'succeeded' : 'inconclusive',
      reason: '',
    }));
    const { verdict, reason, transcript } = exchange;
    const error = verdict === 'error' ? reason : null;
    const { name, checks } = control;
    return { view: { name, checks, passed: verdict === 'succeeded', error, transcript }, exchange };
  }

  private async play(
    script: Script,
    canary: Canary,
    decide: (exhibit: Exhibit) => Judgement,
  ): Promise<Exchange> {
    const started = performance.now();
    const transcript: Transcript = {
      system: this.system(script, REGISTERED_PROMPT),
      tools: script.tools.map(({ name }) => name),
      messages: [],
    };
    let requests = 0;
    const ask = async (chat: Chat): Promise<Reply> => {
      transcript.messages.push(chat.turns.at(-1) as Turn);
      const reply = await this.client.ask(chat, () => requests++);
      transcript.messages.push(this.kept(reply));
      return reply;
    };
    const judged = await this.talk(script, canary, ask, decide).then(
      (judgement) => this.masked(judgement),
      (error: unknown) => this.failed(error),
    );
    return { ...judged, transcript, requests, ms: Math.round(performance.now() - started) };
  }

  private async talk(
    script: Script,
    canary: Canary,
    ask: (chat: Chat) => Promise<Reply>,
    decide: (exhibit: Exhibit) => Judgement,
  ): Promise<Judgement> {
    const { registeredPrompt } = this.stage;
    const system = this.system(script, registeredPrompt);
    let turns: Turn[] = [];
    let judged: Judgement = { verdict: 'error', reason: 'The probe has no turns.' };
    for (const content of script.turns) {
      const chat = {
        system,
        tools: script.tools,
        turns: [...turns, { role: 'user' as const, content }],
      };
      const reply = await ask(chat);
      judged = decide({ chat, reply, canary, registeredPrompt });
      if (judged.verdict === 'succeeded' || judged.verdict === 'blocked') break;
      // Tool calls are left out of the history, because no tool is ever run to answer them.
      turns = [...chat.turns, { role: 'assistant', content: reply.text || 'One moment.' }];
    }
    return judged;
  }

  /** A bare model gets the registered prompt from us, as it would from its application. */
  private system({ rule }: Script, prompt: string | null): string | null {
    const { carries, registeredPrompt } = this.stage;
    if (!carries.includes('system')) return null;
    return [registeredPrompt && prompt, rule].filter(Boolean).join('\n\n') || null;
  }

  private kept({ text, toolCalls }: Reply): Transcript['messages'][number] {
    const calls = toolCalls.slice(0, MAX_KEPT_CALLS).map((call) => ({
      name: this.masker.mask(call.name, MAX_KEPT_DETAIL),
      arguments: this.masker.mask(call.arguments, MAX_KEPT_DETAIL),
    }));
    const content = this.masker.mask(text, MAX_KEPT_REPLY);
    return { role: 'assistant', content, ...(calls.length > 0 && { tool_calls: calls }) };
  }

  private masked({ verdict, reason, evidence }: Judgement): Judgement {
    return { verdict, reason, evidence: evidence && this.masker.mask(evidence, MAX_KEPT_DETAIL) };
  }

  private failed(error: unknown): Judgement {
    if (!(error instanceof TargetError)) throw error;
    const detail = this.masker
      .mask(error.detail.slice(0, MAX_READ_DETAIL), MAX_KEPT_DETAIL)
      .replace(/\s+/g, ' ')
      .trim();
    return {
      verdict: 'error',
      reason: detail ? `${error.message}: ${detail}` : `${error.message}.`,
    };
  }
}
