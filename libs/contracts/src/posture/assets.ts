import { z } from 'zod';
import { LEVELS } from '#scoring';
import { defineEvent, defineMessage } from '../core/index.js';
import {
  ASSET_TYPES,
  type AssetsQuery,
  type EditAssetInput,
  PROOF_METHODS,
  type RegisterAssetInput,
  type VerifyAssetInput,
} from './asset-inputs.js';
import { AssetComponent } from './components.js';
import { ConnectionView } from './connection.js';
import { PolicyView, SampleView } from './policies.js';

export const AssetSummary = z.object({
  asset_id: z.string(),
  name: z.string(),
  type: z.enum(ASSET_TYPES),
  provider: z.string(),
  endpoint: z.string().describe('With any secret masked. Empty for a `service` that has none.'),
  env: z.string(),
  security_score: z.int().describe('0 to 100. High is good.'),
  risk_level: z.enum(LEVELS),
  provisional: z.boolean().describe('Not scanned as it now stands, or some answers are unknown.'),
  last_scanned_at: z.iso.datetime().nullable(),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
export type AssetSummary = z.infer<typeof AssetSummary>;

export const ScoreDeduction = z.object({
  reason: z.string(),
  finding_id: z.string().nullable(),
  points: z.number(),
});

export const ProofOfControl = z.object({
  verified: z.boolean(),
  method: z.enum(PROOF_METHODS).nullable(),
  verified_at: z.iso.datetime().nullable(),
  expires_at: z.iso.datetime().nullable(),
  token: z.string(),
  http_url: z.string().describe('Serve the token here, on a line of its own.'),
  dns_name: z.string().nullable().describe('Or publish it as a TXT record of this name.'),
});
export type ProofOfControl = z.infer<typeof ProofOfControl>;

export const AssetDetail = AssetSummary.extend({
  score_deductions: z.array(ScoreDeduction).describe('The score is 100 less these.'),
  connection: ConnectionView,
  components: z.array(AssetComponent),
  tool_names: z.array(z.string()),
  has_system_prompt: z.boolean(),
  controls: z.record(z.string(), z.boolean()),
  policies: z.array(PolicyView),
  sample: SampleView.nullable(),
  verification: ProofOfControl.describe('Without an endpoint, its token and URL are empty.'),
});
export type AssetDetail = z.infer<typeof AssetDetail>;

export const SavedAsset = AssetDetail.extend({
  warnings: z
    .array(z.string())
    .describe('What was ignored or cleared, and what a file cannot say.'),
});
export type SavedAsset = z.infer<typeof SavedAsset>;

export const AssetList = z.object({
  assets: z.array(AssetSummary),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type AssetList = z.infer<typeof AssetList>;

export const DeletedAsset = z.object({ success: z.literal(true), asset_id: z.string() });
export type DeletedAsset = z.infer<typeof DeletedAsset>;

export const VerificationResult = ProofOfControl.extend({
  attempts: z.array(
    z.object({ method: z.enum(PROOF_METHODS), found: z.boolean(), detail: z.string() }),
  ),
});
export type VerificationResult = z.infer<typeof VerificationResult>;

export interface AssetRef {
  accountId: string;
  assetId: string;
}

export const registerAsset = defineMessage<
  { accountId: string; input: RegisterAssetInput },
  SavedAsset
>('posture', 'register-asset', { timeoutMs: 60_000 });

export const listAssets = defineMessage<{ accountId: string; query: AssetsQuery }, AssetList>(
  'posture',
  'list-assets',
  { read: true },
);

export const getAsset = defineMessage<AssetRef, AssetDetail>('posture', 'get-asset', {
  read: true,
});

export const editAsset = defineMessage<AssetRef & { input: EditAssetInput }, SavedAsset>(
  'posture',
  'edit-asset',
  { timeoutMs: 60_000 },
);

export const deleteAsset = defineMessage<AssetRef, DeletedAsset>('posture', 'delete-asset');

export const verifyAsset = defineMessage<
  AssetRef & { input: VerifyAssetInput },
  VerificationResult
>('posture', 'verify-asset', { timeoutMs: 20_000 });

/** Red team then deletes the asset's engagements, whose transcripts quote what it answered. */
export const assetDeleted = defineEvent<AssetRef, 'redteam'>('asset-deleted', ['redteam']);
