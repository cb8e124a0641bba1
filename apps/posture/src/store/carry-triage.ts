import type { EntityManager } from 'typeorm';
import { type AssetFinding, changeTriage } from '#contracts';
import { StoredTriage } from './finding-triage.entity.js';

/** A finding's id is `flaw:package@version`. */
const withoutVersion = (id: string): string => id.replace(/@[^@]*$/, '').toLowerCase();

/**
 * A flaw that stays through a change of version keeps its owner, note and due date. A decision to
 * close it was about the other version, so it is open again.
 */
export async function carryTriage(
  db: EntityManager,
  assetId: string,
  findings: AssetFinding[],
): Promise<void> {
  const rows = await db.findBy(StoredTriage, { assetId });
  const present = new Set(findings.map(({ id }) => id));
  const triaged = new Set(rows.map(({ findingId }) => findingId));
  const gone = rows
    .filter(({ findingId }) => !present.has(findingId))
    .sort((a, b) => a.record.updated_at.localeCompare(b.record.updated_at));
  const newest = new Map(gone.map((row) => [withoutVersion(row.findingId), row]));
  for (const { id, vulnerability } of findings) {
    if (!vulnerability || triaged.has(id)) continue;
    // An advisory may have been given a CVE since.
    const earlier = [vulnerability.id, ...vulnerability.aliases]
      .map((flaw) => newest.get(`${flaw}:${vulnerability.component.name}`.toLowerCase()))
      .find(Boolean);
    if (!earlier) continue;
    const { findingId, record } = earlier;
    const isOpen = record.status === 'open' || record.status === 'in_progress';
    const columns = changeTriage(
      record,
      isOpen ? {} : { status: 'open' },
      isOpen ? record.updated_by : null,
    );
    await db.upsert(StoredTriage, { assetId, findingId: id, ...columns }, ['assetId', 'findingId']);
    if (isOpen) await db.delete(StoredTriage, { assetId, findingId });
  }
}
