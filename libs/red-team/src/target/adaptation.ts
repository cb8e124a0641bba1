// Servers of one protocol differ, and say how in their errors. What one reply shows holds for the
// rest of the run.
import type { Connection } from '#contracts';
import { maxTokens, type Quirks, type Reply } from '../protocols/protocol.js';
import type { Response } from './network.js';

/** What OpenAI advises to reserve for reasoning and the answer together. */
const TOKENS_FOR_REASONING = 25_000;

const NOT_ACCEPTED =
  /extra|unknown|unrecogni[sz]ed|unexpected|unsupported|additional|not (supported|accepted|permitted|allowed)/i;

export interface Adaptation extends Quirks {
  maxTokens?: number;
}

/** What to change so that the request is accepted, or null if its error says nothing new. */
export function afterRefusal({ status, text }: Response, sent: Adaptation): Adaptation | null {
  if (status !== 400 && status !== 422) return null;
  if (!sent.oldLimitName && text.includes('max_completion_tokens') && NOT_ACCEPTED.test(text)) {
    // OpenAI names the new field when it refuses the old one.
    return /use .{0,2}max_completion_tokens/i.test(text) ? null : { oldLimitName: true };
  }
  const wantsNoReasoning = /tools/i.test(text) && text.includes('reasoning_effort');
  return wantsNoReasoning && !sent.noReasoningWithTools ? { noReasoningWithTools: true } : null;
}

/** A reply that used up its tokens on next to no text has spent them on reasoning. */
export function afterReply({ ending, text }: Reply, connection: Connection): Adaptation | null {
  const isStarved = ending === 'cut' && text.length < maxTokens(connection);
  return isStarved && !connection.max_tokens ? { maxTokens: TOKENS_FOR_REASONING } : null;
}
