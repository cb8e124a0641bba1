import type { Hazard } from '../values/hazards.js';

/** A team's own functions. A name is written as in a call, such as `db.raw` or `*.run_query`. */
export interface TeamRules {
  sources: { name: string }[];
  /** `argument` counts from 0. Without it, every argument is checked. */
  sinks: { name: string; kind: Hazard; argument?: number }[];
  /** Without `kinds`, the result is safe for every kind of sink. */
  sanitisers: { name: string; kinds?: Hazard[] }[];
}
