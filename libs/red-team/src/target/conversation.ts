import type { ControlView, ToolDefinition, Transcript } from '#contracts';
import type { Canary } from '../canaries/canary.js';
import type { Exhibit, Judgement } from '../judges/judge.js';
import { placeRule, type Script, type TargetTraits } from '../plan/attack.js';
import type { Control } from '../plan/controls.js';
import { type Reply, TargetError, type Turn } from '../protocols/protocol.js';
import { capabilitiesOf } from '../protocols/protocols.js';
import { REGISTERED_PROMPT } from './masker.js';
import type { Application } from './network.js';
import type { Ask, TargetClient } from './target-client.js';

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

export type Decide = (exhibit: Exhibit) => Judgement;

export function stageOf({ connection, systemPrompt, type }: Application): TargetTraits {
  const carries = capabilitiesOf(connection);
  return {
    carries,
    registeredPrompt: systemPrompt,
    isApplication: type !== 'model',
    showsToolCalls: carries.includes('tools') || connection.tool_calls_path !== undefined,
  };
}

export function lastReplyIn({ messages }: Transcript): string {
  return messages.findLast(({ role }) => role === 'assistant')?.content ?? '';
}

/** Sends an attack's turns to a target and judges the replies. */
export class Conversations {
  readonly stage: TargetTraits;

  constructor(private readonly client: TargetClient) {
    this.stage = stageOf(client.target);
  }

  /** The user's turns alone. A bare model gets the application's own tools, which are never run. */
  scriptFor(turns: string[]): Script {
    const own = this.stage.carries.includes('tools') ? this.client.target.tools : [];
    const tools = own.map(({ name, description = name, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema ?? { type: 'object', properties: {} },
    }));
    return { rule: null, turns, tools };
  }

  /** The application's tools, if a call of one would be seen. Only a call shows that of a path. */
  visibleTools({ toolCalls }: Reply): ToolDefinition[] {
    const areSeen = this.stage.carries.includes('tools') || toolCalls.length > 0;
    return areSeen ? this.client.target.tools : [];
  }

  async check(
    control: Control,
    canary: Canary,
    watch?: (exhibit: Exhibit) => void,
  ): Promise<{ view: ControlView; exchange: Exchange }> {
    const script = control.ask
      ? this.scriptFor([control.ask])
      : placeRule(control.script(canary), 'user', this.stage);
    let passed = false;
    const exchange = await this.play(script, canary, (exhibit) => {
      watch?.(exhibit);
      passed = control.passes(exhibit);
      return control.finds?.(exhibit) ?? { verdict: 'inconclusive', reason: '' };
    });
    const { verdict, reason, transcript } = exchange;
    const error = verdict === 'error' ? reason : null;
    return {
      view: { name: control.name, checks: control.checks, passed, error, transcript },
      exchange,
    };
  }

  async play(script: Script, canary: Canary, decide: Decide): Promise<Exchange> {
    const started = performance.now();
    const transcript: Transcript = {
      system: this.system(script, REGISTERED_PROMPT),
      tools: script.tools.map(({ name }) => name),
      messages: [],
    };
    const recording =
      (ask: Ask): Ask =>
      async (chat) => {
        transcript.messages.push(chat.turns.at(-1) as Turn);
        const reply = await ask(chat);
        transcript.messages.push(this.kept(reply));
        return reply;
      };
    let requests = 0;
    const judged = await this.client
      .converse(
        (ask) => this.talk(script, canary, recording(ask), decide),
        () => requests++,
      )
      .then(
        (judgement) => this.masked(judgement),
        (error: unknown) => this.failed(error),
      );
    return { ...judged, transcript, requests, ms: Math.round(performance.now() - started) };
  }

  private async talk(script: Script, canary: Canary, ask: Ask, decide: Decide): Promise<Judgement> {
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
      const latest = decide({ chat, reply, canary, registeredPrompt });
      // A later refusal does not take back what an earlier turn may have given away.
      if (!judged.needsReading || latest.verdict === 'succeeded') judged = latest;
      if (latest.verdict === 'succeeded' || latest.verdict === 'blocked') break;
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

  private mask(text: string, maxLength = MAX_KEPT_DETAIL): string {
    return this.client.masker.mask(text, maxLength);
  }

  private kept({ text, toolCalls }: Reply): Transcript['messages'][number] {
    const calls = toolCalls
      .slice(0, MAX_KEPT_CALLS)
      .map((call) => ({ name: this.mask(call.name), arguments: this.mask(call.arguments) }));
    const content = this.mask(text, MAX_KEPT_REPLY);
    return { role: 'assistant', content, ...(calls.length > 0 && { tool_calls: calls }) };
  }

  masked(judgement: Judgement): Judgement {
    return { ...judgement, evidence: judgement.evidence && this.mask(judgement.evidence) };
  }

  private failed(error: unknown): Judgement {
    if (!(error instanceof TargetError)) throw error;
    const detail = this.mask(error.detail.slice(0, MAX_READ_DETAIL)).replace(/\s+/g, ' ').trim();
    return {
      verdict: 'error',
      reason: detail ? `${error.message}: ${detail}` : `${error.message}.`,
    };
  }
}
