import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import { noCounts } from '../../records/import-counts.js';
import { indicatorId } from '../../records/observable.js';
import { type IndicatorBatch, joinSightings, toSighting } from '../../records/sighting.js';
import { strictest } from '../../records/tlp.js';
import { journalOf } from '../journal/journal.js';
import type { Policy } from '../policy/indicator-policy.js';
import { isActive, statusOf } from '../policy/indicator-status.js';
import { indicatorsById, type IndicatorToSave, saveIndicators } from '../queries/indicators.js';

export async function writeIndicators(
  db: EntityManager,
  policy: Policy,
  { source, records, tlp }: IndicatorBatch,
): Promise<ImportCounts> {
  const ids = records.map(indicatorId);
  const stored = await indicatorsById(db, [...new Set(ids)]);
  const changed = new Map<string, IndicatorToSave>();
  const counts = noCounts();
  const journal = journalOf(db);

  for (const [index, { type, value, ...report }] of records.entries()) {
    const id = ids[index] as string;
    const known = (changed.get(id) ?? stored.get(id))?.sightings ?? [];
    const before = known.find((sighting) => sighting.source === source);
    const incoming = toSighting(source, { ...report, tlp: strictest([report.tlp, tlp]) }, before);
    const after = joinSightings(before ?? incoming, incoming);
    if (JSON.stringify(before) === JSON.stringify(after)) {
      counts.unchanged++;
      continue;
    }
    counts[before ? 'changed' : 'added']++;
    const sightings = [...known.filter((sighting) => sighting !== before), after];
    sightings.sort((a, b) => (a.source < b.source ? -1 : 1));
    const status = statusOf({ type, value }, sightings, policy);
    if (journal && isActive(status) && !isActive(stored.get(id))) journal.indicators.add(value);
    changed.set(id, { id, type, value, sightings, ...status });
  }

  await saveIndicators(db, [...changed.values()]);
  return counts;
}
