import type { EntityManager } from 'typeorm';
import { appraise, runChecks, scoreColumns } from '../checks/assess.js';
import { engagementsOf } from '../scans/engagement-result.entity.js';
import { closedFindings } from '../triage/decisions.js';
import type { Asset } from './asset.entity.js';
import type { Description } from './description.js';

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
