import type { EntityManager } from 'typeorm';
import { type ControlEvidence, DAY_MS } from '#contracts';
import type { Topic } from '#governance';
import { queryRows } from '#platform';
import type { ScanFact } from '../model/scan-facts.js';

/** A good result goes stale. A bad one stands until a later scan clears it. */
const SUPPORT_DAYS = 90;

export interface AssetRecord {
  id: string;
  name: string;
  updatedAt: Date;
  scanId: string | null;
  scannedAt: Date | null;
  facts: ScanFact[] | null;
}

export type EvidenceByTopic = Map<Topic, ControlEvidence[]>;

/** Each asset of the account, with the facts of its latest scan. */
export function assetRecords(db: EntityManager, accountId: string): Promise<AssetRecord[]> {
  return queryRows(
    db,
    `SELECT a.id, a.name, a.updated_at AS "updatedAt", s.id AS "scanId",
            a.last_scanned_at AS "scannedAt", s.facts
     FROM posture.assets a LEFT JOIN posture.asset_scans s ON s.id = a.last_scan_id
     WHERE a.account_id = $1 ORDER BY a.position DESC`,
    [accountId],
  );
}

function evidenceOf(asset: AssetRecord): [Topic, ControlEvidence][] {
  const { id, name, updatedAt, scanId, scannedAt, facts } = asset;
  const source = { asset_id: id, asset_name: name };
  const listed = { effect: 'supports', summary: 'The asset is in the inventory.' } as const;
  const entries: [Topic, ControlEvidence][] = [
    ['inventory', { ...source, ...listed, scan_id: null, date: updatedAt.toISOString() }],
  ];
  if (!scannedAt) return entries;
  const isStale = Date.now() - scannedAt.getTime() > SUPPORT_DAYS * DAY_MS;
  for (const { topic, effect, summary } of facts ?? []) {
    const currentEffect = isStale && effect === 'supports' ? 'stale' : effect;
    entries.push([
      topic,
      { ...source, effect: currentEffect, summary, scan_id: scanId, date: scannedAt.toISOString() },
    ]);
  }
  return entries;
}

export function evidenceByTopic(assets: AssetRecord[], assetIds: string[] | null): EvidenceByTopic {
  const inScope = assetIds ? assets.filter(({ id }) => assetIds.includes(id)) : assets;
  const byTopic: EvidenceByTopic = new Map();
  for (const [topic, evidence] of inScope.flatMap(evidenceOf)) {
    if (!byTopic.has(topic)) byTopic.set(topic, []);
    byTopic.get(topic)?.push(evidence);
  }
  return byTopic;
}
