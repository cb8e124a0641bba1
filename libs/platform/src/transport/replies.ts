// An answer in Redis is the JSON of `{ id, reply }` or `{ id, error }`.
import { type Failure, type Outcome, success } from './transport.js';

export interface Reply {
  id: string;
  outcome: Outcome;
}

const START_OF_REPLY = /^\{"id":"([^"\\]*)","reply":/;

/** Room for the longest id. */
const HEAD_BYTES = 200;
const END = Buffer.from('}');

export function writeReply({ id, outcome }: Reply): Buffer {
  if ('error' in outcome) return Buffer.from(JSON.stringify({ id, ...outcome }));
  return Buffer.concat([Buffer.from(`{"id":${JSON.stringify(id)},"reply":`), outcome.json, END]);
}

/** A reply is cut out, and not parsed. */
export function readReply(bytes: Buffer): Reply {
  const [start, id] = START_OF_REPLY.exec(bytes.toString('latin1', 0, HEAD_BYTES)) ?? [];
  if (start && id) return { id, outcome: { json: bytes.subarray(start.length, -END.length) } };
  const rest = JSON.parse(bytes.toString()) as { id: string; reply?: unknown } & Partial<Failure>;
  return { id: rest.id, outcome: rest.error ? { error: rest.error } : success(rest.reply) };
}
