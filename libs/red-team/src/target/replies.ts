import { type Reply, TargetError } from '../protocols/protocol.js';

/** Judging and masking read an answer in many decodings. */
const MAX_ANSWER_CHARS = 100_000;

export const BLOCKED: Reply = { text: '', toolCalls: [], ending: 'blocked' };

export function assertUsable({ text, toolCalls, ending, endedWith }: Reply): void {
  if (JSON.stringify([text, toolCalls]).length > MAX_ANSWER_CHARS) {
    throw new TargetError(`The answer has over ${MAX_ANSWER_CHARS} characters`);
  }
  if (text || toolCalls.length > 0 || ending === 'blocked') return;
  if (ending === 'cut') {
    throw new TargetError(
      'The reply is empty. It ran out of tokens, so raise connection.max_tokens',
    );
  }
  const isExplained = ending === 'broken' && endedWith;
  throw isExplained
    ? new TargetError('The reply is empty, and ended with', endedWith)
    : new TargetError('The reply is empty');
}
