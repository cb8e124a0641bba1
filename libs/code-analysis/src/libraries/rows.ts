// The kinds of row in a library table.
//
// Names are separated by spaces and ignore case. `a.b` matches any qualified name that ends so,
// `*.b` any method `b`, `a.*.b` anything between, and `{a,b}` either. A bare name in lower case
// matches a global function only; one with a capital also matches a class in any package.
// A source with a `when` is one only when it is called. Without, reading the name is enough.
import type { RuleId } from '../rules/index.js';
import { bits, EVERYTHING, type Hazard, type Trait } from '../values/hazards.js';
import type { CallSite, SettingSite } from '../values/sites.js';
import type { Origin } from '../values/taint.js';
import type { Value } from '../values/value.js';

export type When = (call: CallSite) => boolean;

interface Named {
  names: string;
  when?: When;
  /** From the team's own settings, so it holds even for a function that the project defines. */
  isTeams?: boolean;
}

export interface SourceRow extends Named {
  kind: 'source';
  origin: Origin;
  /** Where the qualified name matches, the library has made a number or a choice of the data. */
  unless?: RegExp;
  /** The argument that the call writes the data into. */
  fills?: number;
}

export interface SinkRow extends Named {
  kind: 'sink';
  hazard: Hazard;
  /** By default the first. A negative index counts from the end. */
  arg?: number | number[] | 'all' | 'receiver' | ((call: CallSite) => (Value | undefined)[]);
  named?: string[];
  /** The name is too common to suspect data whose source is not in sight. */
  needsSource?: boolean;
  /** An attacker gains little by it, such as the knowledge that a file exists. At most MEDIUM. */
  isMinor?: When;
}

export interface CleanerRow extends Named {
  kind: 'cleaner';
  traits: number;
  /** How it says that its input is bad, if it does not simply return a clean value. */
  by?: 'throwing' | 'testing' | 'failing';
}

/** A call that is a finding whatever data it gets. */
export interface CheckRow extends Named {
  kind: 'check';
  rule: RuleId;
  /** Only a hazard so far, so it gets the rule's lower severity. */
  isWeak?: boolean;
}

/** Its names are plain, and match whatever their case, underscores and hyphens. */
export interface SettingRow {
  kind: 'setting';
  names: string;
  rule?: RuleId;
  hazard?: Hazard;
  needsSource?: boolean;
  when?: (setting: SettingSite) => boolean;
}

export type Row = SourceRow | SinkRow | CleanerRow | CheckRow | SettingRow;

export function source(origin: Origin, names: string, more: Partial<SourceRow> = {}): Row {
  return { kind: 'source', origin, names, ...more };
}

export function sink(hazard: Hazard, names: string, more: Partial<SinkRow> = {}): Row {
  return { kind: 'sink', hazard, names, ...more };
}

export function cleaner(
  traits: Trait[] | 'all',
  names: string,
  more: Partial<CleanerRow> = {},
): Row {
  return {
    kind: 'cleaner',
    traits: traits === 'all' ? EVERYTHING : bits(...traits),
    names,
    ...more,
  };
}

export function check(rule: RuleId, names: string, when?: When): Row {
  return { kind: 'check', rule, names, when };
}

export function caution(rule: RuleId, names: string, when?: When): Row {
  return { kind: 'check', rule, names, when, isWeak: true };
}

export function setting(rule: RuleId, names: string, when?: SettingRow['when']): Row {
  return { kind: 'setting', rule, names, when };
}

export function settingSink(hazard: Hazard, names: string, more: Partial<SettingRow> = {}): Row {
  return { kind: 'setting', hazard, names, ...more };
}

export const WHEN_CALLED: Partial<SourceRow> = { when: () => true };

export const HTML: Trait[] = ['xss', 'xxe', 'quoted'];
export const URL_ENCODED: Trait[] = [
  'xss',
  'header',
  'log',
  'redirect',
  'ssrf',
  'path',
  'ldap',
  'quoted',
];
export const FILE_NAME: Trait[] = ['path', 'include'];
