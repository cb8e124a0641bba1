import type { AssetDetail, AssetSummary, ProofOfControl } from '#contracts';
import type { Asset } from '../store/asset.entity.js';

/** A list leaves the large columns unread. */
export const SUMMARY_COLUMNS = {
  id: true,
  position: true,
  accountId: true,
  name: true,
  type: true,
  provider: true,
  maskedEndpoint: true,
  env: true,
  score: true,
  riskLevel: true,
  provisional: true,
  lastScanId: true,
  lastScannedAt: true,
  createdAt: true,
  updatedAt: true,
} as const;

export function assetSummary(asset: Pick<Asset, keyof typeof SUMMARY_COLUMNS>): AssetSummary {
  return {
    asset_id: asset.id,
    name: asset.name,
    type: asset.type,
    provider: asset.provider,
    endpoint: asset.maskedEndpoint,
    env: asset.env,
    security_score: asset.score,
    risk_level: asset.riskLevel,
    provisional: asset.provisional,
    last_scanned_at: asset.lastScannedAt?.toISOString() ?? null,
    created_at: asset.createdAt.toISOString(),
    updated_at: asset.updatedAt.toISOString(),
  };
}

export function assetDetail(asset: Asset, verification: ProofOfControl): AssetDetail {
  return {
    ...assetSummary(asset),
    score_deductions: asset.deductions,
    connection: asset.outline.connection,
    components: asset.components,
    tool_names: asset.outline.toolNames,
    has_system_prompt: asset.outline.hasSystemPrompt,
    controls: asset.controls,
    policies: asset.policies,
    sample: asset.sample,
    verification,
  };
}
