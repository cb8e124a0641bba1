import type { IndicatorToSave } from '../../store/queries/indicators.js';
import { indicatorId } from '../../records/observable.js';
import { type IndicatorRecord, type Sighting, toSighting } from '../../records/sighting.js';
import { keysOf } from '../../store/policy/indicator-status.js';
import { PRIVATE_SOURCE } from '../../records/source-catalogue.js';

/**
 * What the record states replaces what is stored, and what it leaves out stays. The operator's
 * lifetimes and warning lists do not apply: an account may well track an address of its own network.
 */
export function privateRow(
  { type, value, tags, ...report }: IndicatorRecord,
  before: Sighting | undefined,
): IndicatorToSave {
  const incoming = toSighting(PRIVATE_SOURCE, report, before);
  const stated = Object.entries(incoming).filter(([, field]) =>
    Array.isArray(field) ? field.length > 0 : field !== undefined,
  );
  const sighting = { ...before, ...Object.fromEntries(stated) } as Sighting;
  if (before && before.firstSeen < sighting.firstSeen) sighting.firstSeen = before.firstSeen;
  if (before && before.lastSeen > sighting.lastSeen) sighting.lastSeen = before.lastSeen;
  if (!report.inert) delete sighting.inert;
  return {
    id: indicatorId({ type, value }),
    type,
    value,
    sightings: [sighting],
    keys: keysOf([sighting], [sighting]),
    lastSeen: new Date(sighting.lastSeen),
    expiresAt: sighting.validUntil ? new Date(sighting.validUntil) : null,
    confidence: sighting.confidence ?? null,
    withheld: sighting.inert ?? null,
  };
}
