import { z } from 'zod';
import { type Caller, defineMessage, type PageQuery } from '../core/index.js';
import { type AssetFinding, type AssetScanSummary, ComponentVulnerability } from './asset-scans.js';
import { AssetSummary } from './assets.js';

export const AffectedAssets = z.object({
  id: z.string(),
  assets: z.array(AssetSummary.extend({ vulnerabilities: z.array(ComponentVulnerability) })),
  total: z.int(),
  next_cursor: z.string().nullable(),
  assets_without_components: z.int().describe('Nothing is known of these, either way.'),
  unchecked_components: z
    .int()
    .describe('They have no usable version, or no advisories are loaded.'),
  note: z.string(),
});
export type AffectedAssets = z.infer<typeof AffectedAssets>;

/** `id` is that of a CVE or an advisory. The answer is live: it needs no scan. */
export const findAffectedAssets = defineMessage<
  { accountId: string; caller: Caller; id: string; query: PageQuery },
  AffectedAssets
>('posture', 'find-affected-assets', { read: true, timeoutMs: 60_000 });

export interface SurveyedAsset extends AssetSummary {
  account_id: string;
  /** Of what is still open. `findings` holds the 20 most urgent. */
  last_scan: (Pick<AssetScanSummary, 'finding_counts'> & { findings: AssetFinding[] }) | null;
}

/** For reports and rescans. With a null `accountId`, it pages through every account's assets. */
export const surveyAssets = defineMessage<
  { accountId: string | null; query: PageQuery },
  { assets: SurveyedAsset[]; nextCursor: string | null }
>('posture', 'survey-assets', { read: true });
