import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { type Change, changesBetween, type Offer, showable, showableInFull } from '#agent-analysis';
import { alertsRaised, type AssetDefinitions } from '#contracts';
import { type Jobs, mapInSlices } from '#platform';
import { type Defined, offerOf } from '../description/definitions.js';
import type { Asset } from '../store/asset.entity.js';

const CHANGES_IN_ALERT = 10;
const LINES_IN_ALERT = 6;

/** Without plain resources, which are a server's data and may differ at every listing. */
export function digestOf(defined: Defined): string {
  const { resources = [], ...rest }: Offer = offerOf(defined);
  return hash('sha256', JSON.stringify([rest, resources.filter(({ uriTemplate }) => uriTemplate)]));
}

function unapproved(defined: Defined): Change[] {
  return defined.approved ? changesBetween(defined.approved, offerOf(defined)) : [];
}

export async function definitionsView(
  { id, listing }: Asset,
  defined: Defined,
): Promise<AssetDefinitions> {
  return {
    asset_id: id,
    tools: await mapInSlices(defined.tools ?? [], ({ name, description = '' }) => ({
      name: showable(name),
      description: showableInFull(description),
    })),
    changes: unapproved(defined),
    digest: digestOf(defined),
    listed_at: listing?.at ?? null,
    listing_error: listing?.failure ?? null,
  };
}

/** Raises one alert for each step away from the approved definitions. Call it with the new revision. */
export async function alertOnChange(
  jobs: Jobs,
  db: EntityManager,
  asset: Asset,
  [before, after]: [Defined, Defined],
): Promise<void> {
  if (!after.approved || changesBetween(offerOf(before), offerOf(after)).length === 0) return;
  const all = unapproved(after);
  if (all.length === 0) return;
  const { id, name, accountId, revision } = asset;
  const changes = all.slice(0, CHANGES_IN_ALERT).map(({ before: _, after: __, diff, ...what }) => ({
    ...what,
    diff: diff.slice(0, LINES_IN_ALERT),
  }));
  const data = { asset: { id, name }, count: all.length, changes };
  const event = { type: 'asset.tools_changed' as const, timestamp: new Date().toISOString(), data };
  await jobs.publish(db, alertsRaised, {
    alerts: [{ key: `tools ${id} ${revision}`, accountId, event }],
  });
}
