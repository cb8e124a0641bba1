import { z } from 'zod';
import type { Level } from '#scoring';
import {
  type Caller,
  defineMessage,
  type AccountCaller,
  type TriageRecord,
} from '../core/index.js';

export const MAX_COMPONENTS = 10_000;

export interface Component {
  /** OSV's name, such as PyPI or npm, or a package URL's type, such as golang or cargo. */
  ecosystem: string;
  name: string;
  version: string | null;
}

/**
 * With `unreadable_range`, some advisory could not be decided. With `named_in_kev`, an exploited CVE
 * that has no advisory may be in it. The flaws that are known are still listed.
 */
export type UncheckedReason =
  | 'no_advisories_for_ecosystem'
  | 'no_version'
  | 'unreadable_version'
  | 'unreadable_range'
  | 'named_in_kev';

/** A flaw, which is listed once however many databases publish it. */
export interface ComponentAdvisory {
  /** The CVE's id, or an advisory's where it has none. */
  id: string;
  aliases: string[];
  title: string;
  /** The advisory's own, or else that of its CVE. */
  severity: Level | null;
  malware: boolean;
  /** The nearest first. Empty when no fix is known. */
  fixed_versions: string[];
  cisa_kev: boolean;
  exploited: boolean;
  kev_due_date: string | null;
  priority_score: number;
  threat_level: Level;
  related: RelatedCve[];
  published: string;
  url: string;
}

export const RelatedCve = z.object({ id: z.string(), cisa_kev: z.boolean() });
export type RelatedCve = z.infer<typeof RelatedCve>;

export interface ComponentMatch {
  checked: boolean;
  reason: UncheckedReason | null;
  /** How many loaded advisories name the package, in any version. */
  known_advisories: number;
  /** The CVEs behind `named_in_kev`. */
  suspected?: string[];
  /** Those that affect this version, the most urgent first. */
  advisories: ComponentAdvisory[];
  /** The lowest version that fixes the most, with the ids of the flaws that it leaves and adds. */
  upgrade: { to: string; remaining: string[]; introduces: string[] } | null;
}

/** A thousand versions of one package have the same few hundred advisories, so each is sent once. */
export interface ComponentMatches {
  /** The matches include every change up to this one. See `advisoryChanges`. */
  revision: number;
  advisories: ComponentAdvisory[];
  /** With indexes into `advisories`. */
  matches: (Omit<ComponentMatch, 'advisories'> & { advisories: number[] })[];
  /** Indexes into `matches`, in the order of the request. */
  components: number[];
}

/** One for each component. Equal matches and equal advisories are the same object. */
export function matchesIn({ advisories, matches, components }: ComponentMatches): ComponentMatch[] {
  const whole = matches.map((match) => ({
    ...match,
    advisories: match.advisories.map((at) => advisories[at] as ComponentAdvisory),
  }));
  return components.map((at) => whole[at] as ComponentMatch);
}

export const matchComponents = defineMessage<
  { caller: Caller; components: Component[] },
  ComponentMatches
>('intel', 'match-components', { read: true, timeoutMs: 30_000 });

/** A key that says that priorities have been worked out again. */
export const PRIORITIES_CHANGED = '!priorities';

export interface AdvisoryChanges {
  revision: number;
  /** Of the packages, ecosystems and CVEs that have changed. Null if there are too many to list. */
  keys: string[] | null;
}

/** Unlike alerts, these include first loads, purges and imports made while no server ran. */
export const advisoryChanges = defineMessage<{ since: number }, AdvisoryChanges>(
  'intel',
  'advisory-changes',
  { timeoutMs: 2000 },
);

export const currentPriorities = defineMessage<
  { ids: string[] },
  { id: string; score: number; level: Level }[]
>('intel', 'current-priorities', { read: true });

export interface WatchedThreat {
  id: string;
  title: string;
  score: number;
  level: Level;
  severity: Level | null;
  kev: boolean;
  exploited: boolean;
  dueDate: string | null;
  vendor: string | null;
  product: string | null;
  /** These two are given for a flaw that is known from a package's advisories alone. */
  aliases?: string[];
  malware?: boolean;
}

export interface AccountThreats {
  /** The open threats on any of its watchlists, the most urgent first. */
  watched: WatchedThreat[];
  /** Its triage of those, of CVEs in packages, and of `among`. */
  triage: Record<string, TriageRecord>;
  asOf: string | null;
}

/** What intel adds to an account's exposure. `after` is a priority and an id. */
export const getAccountThreats = defineMessage<
  { caller: AccountCaller; after: [number, string] | null; limit: number; among?: string[] },
  AccountThreats
>('intel', 'account-threats', { read: true });
