// The rules for many CVEs at once. Those that call for the same behaviour share one rule, or a
// single event would raise an alert for each of them.
import type { LinkedIndicator } from './indicators.js';
import type { FlawFacts } from './profile/profile.js';
import {
  behavioursOf,
  type Behaviour,
  behaviourRules,
  indicatorRules,
  type Rule,
  type Subject,
  type TaggedSubject,
  techniquesOf,
} from './rules.js';

export type BundledRule = Rule & { cves: string[] };

/** An indicator, with the CVEs through which it came into the bundle. */
export type BundledIndicator = LinkedIndicator & { cves: string[] };

/** Sentinel takes 10,000 characters in a rule's query, and Splunk limits a regular expression. */
const CHARACTERS_PER_RULE = 8000;
const CHARACTERS_AROUND_VALUE = 4;

export function bundleFor(
  subject: Subject,
  flaws: FlawFacts[],
  indicators: BundledIndicator[],
): BundledRule[] {
  const techniquesByCve = new Map(flaws.map((facts) => [facts.id, techniquesOf(facts)]));
  const about = (ids: string[]): TaggedSubject => {
    const cves = [...new Set(ids)].sort();
    const techniques = cves.flatMap((id) => techniquesByCve.get(id) ?? []);
    return { ...subject, cves, techniques: [...new Set(techniques)] };
  };
  const withCves = (rules: Rule[], { cves }: TaggedSubject): BundledRule[] =>
    rules.map((rule) => ({ ...rule, cves }));

  const fromIndicators = inParts(indicators).flatMap(({ part, number }) => {
    const own = about(part.flatMap(({ cves }) => cves));
    return withCves(indicatorRules(own, part, number), own);
  });
  const fromBehaviours = [...cvesByBehaviour(flaws)].flatMap(([behaviour, cves]) => {
    const own = about(cves);
    return withCves(behaviourRules(own, behaviour), own);
  });
  return [...fromIndicators, ...fromBehaviours];
}

function cvesByBehaviour(flaws: FlawFacts[]): Map<Behaviour, string[]> {
  const cves = new Map<Behaviour, string[]>();
  for (const facts of flaws) {
    for (const behaviour of behavioursOf(facts)) {
      cves.set(behaviour, [...(cves.get(behaviour) ?? []), facts.id]);
    }
  }
  return cves;
}

interface Part {
  part: BundledIndicator[];
  /** Counts from 1, for each kind of indicator. */
  number: number;
  size: number;
}

function inParts(indicators: BundledIndicator[]): Part[] {
  const parts: Part[] = [];
  const open = new Map<string, Part>();
  for (const indicator of indicators) {
    const kind = ['ip', 'domain', 'url'].includes(indicator.type) ? indicator.type : 'hash';
    const size = indicator.value.length + CHARACTERS_AROUND_VALUE;
    let current = open.get(kind);
    if (!current || current.size + size > CHARACTERS_PER_RULE) {
      current = { part: [], number: (current?.number ?? 0) + 1, size: 0 };
      open.set(kind, current);
      parts.push(current);
    }
    current.part.push(indicator);
    current.size += size;
  }
  return parts;
}
