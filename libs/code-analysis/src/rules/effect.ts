import type { Span } from '../ir/ir.js';
import type { Hazard } from '../values/hazards.js';
import type { Taint } from '../values/taint.js';

/** Something that code does which is no finding in itself, but may be one in the whole project. */
export type Effect = { at: Span; taint?: Taint } & (
  | { kind: 'reach'; hazard: Hazard }
  /** `at` is a function in another file that was given an attacker's data. */
  | { kind: 'hand over' }
  /** An attacker's data was given to a function of this name, whose code was not found. */
  | { kind: 'unread call'; name: string }
  | { kind: 'write' }
  | { kind: 'lookup'; model: string }
  | { kind: 'owned'; model: string }
  /** `field` is `*` where the caller chooses the fields. */
  | { kind: 'store'; model: string; field: string }
  /** With no taint, `isSafe` tells a constant or escaped value from one that is not known. */
  | { kind: 'render'; template: string; variable: string; isSafe: boolean }
);
