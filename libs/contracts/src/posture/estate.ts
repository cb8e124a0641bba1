// What posture tells the orchestrator about accounts' assets.
import { z } from 'zod';
import type { AssetScores, Level } from '#scoring';
import { type AccountCaller, defineMessage, type PageQuery } from '../core/index.js';
import type { AssetFinding, AssetScanSummary } from './asset-scans.js';
import { AssetSummary } from './assets.js';
import type { Coverage, UpgradeItem } from './exposure.js';

export interface SurveyedAsset extends AssetSummary {
  account_id: string;
  /** Of what is still open. `findings` holds the 20 most urgent. */
  last_scan: (Pick<AssetScanSummary, 'finding_counts'> & { findings: AssetFinding[] }) | null;
}

/** Pages through every account's assets, for the pipeline. */
export const surveyAssets = defineMessage<
  { query: PageQuery },
  { assets: SurveyedAsset[]; nextCursor: string | null }
>('posture', 'survey-assets', { read: true });

export interface ExposedAccounts {
  /** Call again, as more assets are to be matched. */
  hasMore: boolean;
  /** By account: those of the CVEs that its assets have, and the assets that could not be matched. */
  inAssets: Record<string, string[]>;
  unmatched: Record<string, string[]>;
}

export const findExposedAccounts = defineMessage<{ ids: string[] }, ExposedAccounts>(
  'posture',
  'find-exposed-accounts',
  { timeoutMs: 120_000 },
);

const Changed = z.object({ count: z.int(), most_urgent: z.array(z.string()) });

export const ExposureChanges = z.object({
  opened: Changed.describe('Flaws that were first seen in your assets, and are still open.'),
  resolved: Changed.describe('Flaws that no asset has any more.'),
});
export type ExposureChanges = z.infer<typeof ExposureChanges>;

export interface OpenRisk extends Pick<
  AssetFinding,
  'severity' | 'provisional' | 'basis' | 'title' | 'remediation'
> {
  asset_id: string;
  asset_name: string;
}

/** One account's assets and exposure, as they are now. */
export interface Estate {
  scores: AssetScores;
  scanned: number;
  /** Of the assets that the last run could not scan, those that are still there and as they were. */
  stillUnscanned: number;
  findingCounts: Record<Level, number>;
  /** The worst, in order. Empty unless asked for. */
  risks: OpenRisk[];
  coverage: Coverage;
  flaws: { open: number; exploited: number; malware: number };
  /** The most urgent open flaws, followed by those of `among` that are open. */
  inAssets: string[];
  /** The most urgent first. */
  watched: string[];
  exploitedOnWatchlists: number;
  /** The threats that the account has closed. */
  closed: string[];
  /** Of OSV, KEV and EPSS. */
  staleFeeds: string[];
  upgrades: UpgradeItem[];
  changes: ExposureChanges;
  /** Intel did not answer, so watchlists and the triage of threats are missing. */
  isPartial: boolean;
}

/** A report does not wait long for it, and then uses what the last run has stored. */
export const getEstate = defineMessage<
  {
    caller: AccountCaller;
    among: string[];
    withRisks: boolean;
    unscanned: { ids: string[]; at: string | null };
  },
  Estate
>('posture', 'get-estate', { timeoutMs: 8000 });
