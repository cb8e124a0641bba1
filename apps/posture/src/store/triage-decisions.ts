import { type EntityManager, MoreThan } from 'typeorm';
import { type AssetFinding, changeTriage, type ScanTrigger, type TriageStatus } from '#contracts';
import { StoredTriage } from './finding-triage.entity.js';

/** The status of each closed finding, by its id. */
export type Closed = Map<string, TriageStatus>;

export async function closedFindings(db: EntityManager, assetId: string): Promise<Closed> {
  const rows = await db.findBy(StoredTriage, { assetId, closedUntil: MoreThan(new Date()) });
  return new Map(rows.map(({ findingId, record }) => [findingId, record.status]));
}

export async function hasFixed(db: EntityManager, assetId: string): Promise<boolean> {
  return [...(await closedFindings(db, assetId)).values()].includes('fixed');
}

/** Accepting an unknown does not make it known, so the score stays provisional. */
export function countsInScore({ id, basis }: AssetFinding, closed: Closed): boolean {
  return !closed.has(id) || (basis === 'unknown' && closed.get(id) === 'accepted');
}

/** Other scans only repeat what was seen before the fix. */
function isSeenAfresh({ basis, source }: AssetFinding, trigger: ScanTrigger): boolean {
  if (source === 'components' && trigger === 'components') return basis === 'observed';
  return basis === 'observed' && trigger === (source === 'redteam' ? 'engagement' : 'request');
}

/** Reopens a fixed finding that a scan saw again. One that is gone is forgotten, so a relapse is open. */
export async function checkFixes(
  db: EntityManager,
  { assetId, trigger }: { assetId: string; trigger: ScanTrigger },
  findings: AssetFinding[],
): Promise<void> {
  const rows = await db.findBy(StoredTriage, { assetId });
  for (const { findingId, record } of rows.filter((row) => row.record.status === 'fixed')) {
    const finding = findings.find(({ id }) => id === findingId);
    const key = { assetId, findingId };
    if (!finding) {
      await db.delete(StoredTriage, key);
    } else if (isSeenAfresh(finding, trigger)) {
      await db.update(StoredTriage, key, changeTriage(record, { status: 'open' }, null));
    }
  }
}
