import type { Indicator } from '#contracts';
import { PRIVATE_SOURCE, sourceInfo } from '../../records/source-catalogue.js';
import type { StoredIndicator } from '../../store/entities/indicator.entity.js';
import { isShareable, strictest } from '../../records/tlp.js';
import type { OperatorRules } from '../../store/policy/indicator-policy.js';
import { markingOf, type Sighting } from '../../records/sighting.js';
import { isActive, shownSightings } from '../../store/policy/indicator-status.js';

/** A lookup tells any account that such a value is known, but not what its report says of it. */
function withoutRestrictedContext(sighting: Sighting): Sighting {
  const { source, firstSeen, lastSeen, confidence } = sighting;
  const tlp = markingOf(sighting);
  if (source === PRIVATE_SOURCE || isShareable(tlp)) return sighting;
  return { source, firstSeen, lastSeen, confidence, tlp };
}

export function indicatorView(row: StoredIndicator, rules: OperatorRules): Indicator {
  const sightings = shownSightings(row.sightings, rules).map(withoutRestrictedContext);
  const marking = strictest(sightings.map(markingOf)) ?? null;
  return {
    id: `indicator--${row.id}`,
    type: row.type,
    value: row.value,
    active: isActive(row),
    withheld: row.withheld,
    confidence: row.confidence,
    first_seen: sightings.map(({ firstSeen }) => firstSeen).sort()[0] as string,
    last_seen: row.lastSeen.toISOString(),
    expires_at: row.expiresAt?.toISOString() ?? null,
    tlp: marking === 'unreadable' ? 'red' : marking,
    ports: [...new Set(sightings.flatMap(({ ports = [] }) => ports))].sort((a, b) => a - b),
    tags: [...new Set(sightings.flatMap(({ tags = [] }) => tags))],
    links: sightings.flatMap(({ links = [], source }) =>
      links.map((link) => ({ ...link, source })),
    ),
    sources: sightings.map((sighting) => ({
      id: sighting.source,
      name: sourceInfo(sighting.source).name,
      first_seen: sighting.firstSeen,
      last_seen: sighting.lastSeen,
      confidence: sighting.confidence ?? null,
      report: sighting.title ?? null,
      reference: sighting.reference ?? null,
    })),
  };
}
