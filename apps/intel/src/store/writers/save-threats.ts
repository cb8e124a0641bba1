import { setImmediate } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { chunksOf } from '#contracts';
import { packageKey } from '#inventory';
import { queryRows } from '#platform';
import type { StoredClaim } from '../entities/claim.entity.js';
import { saveVendorNames } from '../entities/vendor-name.entity.js';
import { recordChanges } from '../queries/advisory-changes.js';
import { epssOf } from '../queries/epss.js';
import { mergeClaims, type MergedThreat } from '../scoring/merge-claims.js';
import type { ScoringContext } from '../scoring/scoring-context.js';
import { saveAiCves } from './save-ai-threats.js';
import type { Stems } from './stems.js';
import { threatRow, upsertOf } from './threat-rows.js';

type Merged = Map<string, MergedThreat | null>;

export interface ThreatSources {
  claimsByCve: Map<string, StoredClaim[]>;
  context: ScoringContext;
  stems: Stems;
  /** Stores or deletes the claims that changed. The database does that while the threats are made. */
  changeClaims: () => Promise<void>;
}

const ROWS_PER_STATEMENT = 100;

/** Makes each CVE's threat from all of its claims, or deletes it when they make none. */
export async function saveThreats(db: EntityManager, sources: ThreatSources): Promise<void> {
  const merged = await saveRows(db, sources);
  await recordChanges(db, changesToPackages(merged));
  await sources.stems.learn(db);
  await saveAiCves(db, merged);
  const products = [...merged.values()].flatMap((threat) => threat?.products ?? []);
  await saveVendorNames(
    db,
    products.flatMap(({ vendor }) => vendor ?? []),
  );
  const gone = [...merged.keys()].filter((id) => !merged.get(id));
  if (gone.length > 0) await queryRows(db, 'DELETE FROM intel.threats WHERE id = ANY($1)', [gone]);
}

async function saveRows(
  db: EntityManager,
  { claimsByCve, context, stems, changeClaims }: ThreatSources,
): Promise<Merged> {
  const epss = await epssOf(db, [...claimsByCve.keys()]);
  const merged: Merged = new Map();
  let writing: Promise<unknown> = changeClaims();
  try {
    for (const some of chunksOf([...claimsByCve], ROWS_PER_STATEMENT)) {
      // Lets the next statement leave, so that the database works while these rows are made.
      await Promise.race([writing, setImmediate()]);
      const rows = some.flatMap(([id, claims]) => {
        const threat = mergeClaims(id, claims);
        merged.set(id, threat);
        if (!threat) return [];
        const priority = threat.rejected ? null : context.priorityOf(threat.evidence, epss.get(id));
        return threatRow(id, threat, priority, stems);
      });
      writing = writing.then(upsertOf(db, rows));
    }
  } finally {
    // Also after a failure, as no statement may follow the transaction's rollback.
    await writing;
  }
  return merged;
}

function changesToPackages(merged: Merged): string[] {
  // An entry of KEV can matter without an advisory, as one may name it as related.
  const inPackages = [...merged].filter(
    ([, threat]) => !threat || threat.kev || threat.claims.some(({ source }) => source === 'osv'),
  );
  // It also bears on the packages, of any ecosystem, that have the name of one of its products.
  const namesakes = [...merged.values()]
    .flatMap((threat) => (threat?.kev ? threat.claims : []))
    .flatMap(({ claim }) => claim.versions?.map(({ product }) => packageKey('any', product)) ?? []);
  return [...inPackages.map(([id]) => id), ...new Set(namesakes)];
}
