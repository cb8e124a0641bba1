// An indicator's status is a pure function of its sightings and the policy.
import type { IndicatorLink } from '#contracts';
import { nameKey } from '../../records/group-names.js';
import type { Observable } from '../../records/observable.js';
import { highest, markingOf, type Sighting } from '../../records/sighting.js';
import { isShareable, strictest } from '../../records/tlp.js';
import type { StoredIndicator } from '../entities/indicator.entity.js';
import type { OperatorRules, Policy } from './indicator-policy.js';

export type IndicatorStatus = Pick<
  StoredIndicator,
  'keys' | 'lastSeen' | 'expiresAt' | 'confidence' | 'withheld'
>;

/** On every indicator with a link to a CVE. Those are few, so a query for many CVEs starts here. */
export const HAS_CVE = 'cve';

export function linkKey({ kind, name }: Pick<IndicatorLink, 'kind' | 'name'>): string {
  return `${kind}:${kind === 'cve' || kind === 'technique' ? name.toUpperCase() : nameKey(name)}`;
}

export function sourceKey(source: string): string {
  return `source:${source}`;
}

export function isActive(status: IndicatorStatus | undefined): boolean {
  return status?.withheld === null && (status.expiresAt?.getTime() ?? Infinity) > Date.now();
}

/**
 * The sightings that may be shared. If there are none, the indicator is withheld and only lookups
 * see them.
 */
export function shownSightings(all: Sighting[], rules: OperatorRules): Sighting[] {
  const shareable = rules.shareable(all).filter((one) => isShareable(markingOf(one)));
  return shareable.length > 0 ? shareable : all;
}

export function statusOf(observable: Observable, all: Sighting[], policy: Policy): IndicatorStatus {
  const shown = shownSightings(all, policy.rules);
  const vouching = shown.filter(({ inert }) => !inert);
  const counted = vouching.length > 0 ? vouching : shown;
  const lifetime = policy.lifetimeOf(observable.type);
  const ends = counted.map(({ validUntil, lastSeen }) =>
    validUntil ? Date.parse(validUntil) : Date.parse(lastSeen) + lifetime,
  );
  const end = Math.max(...ends);
  return {
    keys: keysOf(all, shown),
    lastSeen: new Date(highest(counted.map(({ lastSeen }) => lastSeen)) as string),
    expiresAt: end === Infinity ? null : new Date(end),
    confidence: highest(counted.map(({ confidence }) => confidence)) ?? null,
    withheld: whyWithheld(observable, counted, policy),
  };
}

export function keysOf(all: Sighting[], shown: Sighting[]): string[] {
  const links = shown.flatMap((sighting) => sighting.links ?? []);
  const keys = [...all.map(({ source }) => sourceKey(source)), ...links.map(linkKey)];
  if (links.some(({ kind }) => kind === 'cve')) keys.push(HAS_CVE);
  return [...new Set(keys)].sort();
}

function whyWithheld(observable: Observable, counted: Sighting[], policy: Policy): string | null {
  if (policy.rules.allows(observable)) return 'on the allow-list';
  const list = policy.warnings.listing(observable);
  if (list) return `on a warning list: ${list}`;
  const shareable = policy.rules.shareable(counted);
  if (shareable.length === 0) return 'its source is not redistributed';
  const markings = shareable.map(markingOf);
  if (!markings.some(isShareable)) {
    const marking = strictest(markings) ?? '';
    return marking === 'unreadable'
      ? 'its marking cannot be read'
      : `marked TLP:${marking.toUpperCase()}`;
  }
  return counted[0]?.inert ? `${counted[0].inert}, says its source` : null;
}
