import type { Platform } from '../profile/product-kinds.js';
import type { Profile } from '../profile/profile.js';

/** The fields of each kind of log. A renderer maps them to those of its own schema. */
interface LogFields {
  process: 'image' | 'parent' | 'commandLine' | 'integrity' | 'user';
  file: 'path' | 'image';
  web: 'url';
  network: 'address';
  dns: 'name';
  proxy: 'url';
}

export type LogSource = keyof LogFields;

export type FieldNames = { [Source in LogSource]: Record<LogFields[Source], string[]> };

/** Holds if the field matches any of the values, ignoring case. Values are text, never patterns. */
export interface Condition<Field extends string = string> {
  field: Field;
  test: 'equals' | 'contains' | 'startswith' | 'endswith';
  values: string[];
  not?: boolean;
}

/** One description of what to look for, from which each format is rendered. */
export interface Detection<Source extends LogSource = LogSource> {
  id: string;
  title: string;
  source: Source;
  platform?: Platform;
  /** All must hold. */
  conditions: Condition<LogFields[Source]>[];
  falseAlarms: string[];
  level: 'high' | 'medium';
}

export type Heuristic = Detection & { appliesTo(profile: Profile, text: string): boolean };

export function defineHeuristic<Source extends LogSource>(
  heuristic: Detection<Source> & Pick<Heuristic, 'appliesTo'>,
): Heuristic {
  return heuristic;
}

/** What a rendered rule says about itself. */
export interface Heading {
  uuid: string;
  title: string;
  description: string;
  /** For a format whose rules have names. */
  name: string;
  author: string;
  cves: string[];
  techniques: string[];
}

export function namesOf(fields: FieldNames, source: LogSource, field: string): string[] {
  return (fields[source] as Record<string, string[]>)[field] ?? [];
}

export function runsOn({ platform }: Profile, wanted: Platform): boolean {
  return platform === null || platform === wanted;
}

/** Whether an attacker who succeeds gets to run code or write files on a server. */
export function takesServer(profile: Profile): boolean {
  const isServer = profile.product === 'server' || profile.product === 'library';
  return (
    isServer &&
    profile.reach === 'network' &&
    (profile.runsCode || profile.flaw === 'sql_injection')
  );
}

export const RULE_FORMATS = ['sigma', 'kql', 'spl', 'yara'] as const;
export type RuleFormat = (typeof RULE_FORMATS)[number];
