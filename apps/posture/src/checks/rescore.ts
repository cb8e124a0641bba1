import type { EntityManager } from 'typeorm';
import type { Description } from '../description/description.js';
import type { Asset } from '../store/asset.entity.js';
import { engagementsOf } from '../store/engagement-result.entity.js';
import { closedFindings } from '../store/triage-decisions.js';
import { appraise, runChecks, scoreColumns } from './assess.js';

/** The score with no new scan. What earlier ones observed counts, so an edit washes nothing away. */
export async function rescored(
  db: EntityManager,
  asset: Asset,
  description: Description,
): Promise<ReturnType<typeof scoreColumns>> {
  const results = runChecks(description, {
    probe: asset.lastProbe,
    matches: asset.lastMatches,
    engagements: await engagementsOf(db, asset),
  });
  const scanned = asset.scannedRevision === asset.revision;
  const closed = await closedFindings(db, asset.id);
  return scoreColumns(appraise(description, results, { scanned, closed }).score);
}
