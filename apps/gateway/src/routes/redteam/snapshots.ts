import { type EngagementView, getAsset, getEngagement, readInput, TargetInput } from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';

export function engagementOf(engagement: EngagementView): Snapshot {
  const { status, target_asset_id, attack_categories, intensity, repeat_of } = engagement;
  return {
    id: engagement.engagement_id,
    name: engagement.target_name,
    fields: { status, target_asset_id, attack_categories, intensity, repeat_of },
  };
}

export async function storedEngagement({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return engagementOf(await bus.send(getEngagement, { accountId: caller.accountId, id }));
}

export async function testedAsset({ bus, caller, body }: AuditedRequest): Promise<Snapshot> {
  const assetId = readInput(TargetInput, body).target_asset_id;
  const { name } = await bus.send(getAsset, { accountId: caller.accountId, assetId });
  return { id: assetId, name };
}
