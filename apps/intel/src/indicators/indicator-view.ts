import type { Indicator } from '#contracts';
import { sourceInfo } from '../sources/catalogue.js';
import type { StoredIndicator } from './indicator.entity.js';
import type { OperatorRules } from './policy.js';
import { strictestTlp } from './sighting.js';
import { isActive, shownSightings } from './standing.js';

export function indicatorView(row: StoredIndicator, rules: OperatorRules): Indicator {
  const sightings = shownSightings(row.sightings, rules);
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
    tlp: strictestTlp(sightings) ?? null,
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
