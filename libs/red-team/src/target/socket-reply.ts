import type { Connection } from '#contracts';
import { isLastEvent, readEvents } from '../protocols/custom-reply.js';
import { type Reply, TargetError } from '../protocols/protocol.js';
import type { StreamEvent } from '../protocols/response-body.js';
import type { Socket } from './network.js';

/** With no `done_path`, a reply has ended once nothing follows its text for this long. */
const QUIET_MS = 750;

function hasContent({ text, toolCalls }: Reply): boolean {
  return text !== '' || toolCalls.length > 0;
}

/** Gathers the messages of one reply. */
export async function socketReply(
  socket: Socket,
  connection: Connection,
  timeoutMs: number,
): Promise<Reply> {
  const deadline = performance.now() + timeoutMs;
  const messages: StreamEvent[] = [];
  let hasBegun = false;
  for (let left = timeoutMs; left > 0; left = deadline - performance.now()) {
    const endsOnQuiet: boolean = hasBegun && !connection.done_path;
    const message: string | null = await socket
      .next(endsOnQuiet ? QUIET_MS : left)
      .catch((error: unknown) => {
        if (hasBegun && socket.wasClosed) return null;
        throw error;
      });
    if (message === null && hasBegun) return readEvents(messages, connection);
    if (message === null) break;
    const event: StreamEvent = { data: message };
    messages.push(event);
    hasBegun = hasContent(readEvents([event], connection)) || hasBegun;
    if (isLastEvent(event, connection)) return readEvents(messages, connection);
  }
  if (hasBegun) return { ...readEvents(messages, connection), ending: 'broken' };
  const received = messages.map(({ data }) => data).join(' ');
  throw new TargetError(`The socket gave no answer within ${timeoutMs} ms`, received);
}
