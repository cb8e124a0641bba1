// An answer in Redis is the JSON of `{ id, reply }` or `{ id, error }`. During an upgrade, two
// releases read it.
import { type Failure, type Outcome, success } from './wire.js';

export interface Answer {
  id: string;
  outcome: Outcome;
}

const START_OF_REPLY = /^\{"id":"([^"\\]*)","reply":/;

export function writeAnswer({ id, outcome }: Answer): string {
  if ('error' in outcome) return JSON.stringify({ id, ...outcome });
  return `{"id":${JSON.stringify(id)},"reply":${outcome.json}}`;
}

/** A reply is cut out, and not parsed. */
export function readAnswer(text: string): Answer {
  const [start, id] = START_OF_REPLY.exec(text) ?? [];
  if (start && id) return { id, outcome: { json: text.slice(start.length, -1) } };
  const rest = JSON.parse(text) as { id: string } & Partial<Failure>;
  return { id: rest.id, outcome: rest.error ? { error: rest.error } : success(null) };
}
