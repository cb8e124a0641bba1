import {
  EngageInput,
  type EngagementView,
  getAsset,
  getEngagement,
  readInput,
  TargetInput,
} from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';

export function engagementOf(engagement: EngagementView): Snapshot {
  const { status, target_asset_id, attack_categories, intensity, repeat_of } = engagement;
  return {
    id: engagement.engagement_id,
    name: engagement.target_name,
    fields: { status, target_asset_id, attack_categories, intensity, repeat_of },
  };
}

/** Also what the reply leaves out: whose rules were tested, and which other assets took part. */
export function startedEngagement(engagement: EngagementView, { body }: AuditedRequest): Snapshot {
  const { policies, attacker_asset_id, judge_asset_id } = readInput(EngageInput, body);
  const more = { policies: policies?.map(({ id }) => id), attacker_asset_id, judge_asset_id };
  const snapshot = engagementOf(engagement);
  return { ...snapshot, fields: { ...snapshot.fields, ...more } };
}

export async function storedEngagement({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return engagementOf(await bus.send(getEngagement, { accountId: caller.accountId, id }));
}

export async function testedAsset({ bus, caller, body }: AuditedRequest): Promise<Snapshot> {
  const assetId = readInput(TargetInput, body).target_asset_id;
  const { name } = await bus.send(getAsset, { accountId: caller.accountId, assetId });
  return { id: assetId, name };
}
