import type { Hazard } from '../values/hazards.js';
import type { CallSite } from '../values/sites.js';
import type { Value } from '../values/value.js';
import { cleaner, type Row, sink, source } from './rows.js';

/** A team's own functions. A name is written as in a call, such as `db.raw` or `*.run_query`. */
export interface TeamRules {
  sources: { name: string }[];
  /** `argument` counts from 0. Without it, every argument is checked. */
  sinks: { name: string; kind: Hazard; argument?: number }[];
  /** Without `kinds`, the result is safe for every kind of sink. */
  sanitisers: { name: string; kinds?: Hazard[] }[];
}

/** A bare name matches the function wherever it is imported from. */
const anywhere = (name: string): string => (name.includes('.') ? name : `${name} *.${name}`);

/** Which named argument stands for a position is not known, so all are checked if that position is empty. */
function argumentsAt({ args, named }: CallSite, position: number | undefined): Value[] {
  const given = position === undefined ? undefined : args[position];
  return given ? [given] : [...(position === undefined ? args : []), ...named.values()];
}

export function rowsOf({ sources, sinks, sanitisers }: TeamRules): Row[] {
  return [
    ...sources.map(({ name }) => source('request', anywhere(name))),
    ...sinks.map(({ name, kind, argument }) =>
      sink(kind, anywhere(name), { arg: (call) => argumentsAt(call, argument) }),
    ),
    ...sanitisers.map(({ name, kinds }) => cleaner(kinds ?? 'all', anywhere(name))),
  ].map((row) => ({ ...row, isTeams: true }));
}
