import type { Level } from '#scoring';
import { type Caller, defineMessage } from '../core/index.js';

export const MAX_COMPONENTS = 10_000;

export interface Component {
  /** OSV's name, such as PyPI or npm, or a package URL's type, such as golang or cargo. */
  ecosystem: string;
  name: string;
  version: string | null;
}

/** With `unreadable_range`, some advisory could not be decided, and the others are still listed. */
export type UncheckedReason =
  'no_advisories_for_ecosystem' | 'no_version' | 'unreadable_version' | 'unreadable_range';

export interface ComponentAdvisory {
  id: string;
  /** Other databases' ids for the same flaw, which is listed once. */
  aliases: string[];
  cve_ids: string[];
  title: string;
  /** The advisory's own, or else that of its CVE. */
  severity: Level | null;
  /** The nearest first. Empty when no fix is known. */
  fixed_versions: string[];
  cisa_kev: boolean;
  priority_score: number | null;
  url: string;
}

export interface ComponentMatch {
  checked: boolean;
  reason: UncheckedReason | null;
  /** How many loaded advisories name the package, in any version. */
  known_advisories: number;
  /** Those that affect this version, the most urgent first. */
  advisories: ComponentAdvisory[];
}

/** A thousand versions of one package have the same few hundred advisories, so each is sent once. */
export interface ComponentMatches {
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
