// What a run stores for its reports.
import type { ActiveCves, Anomaly, AssetRisk, SurveyedAsset, ThreatTechnique } from '#contracts';
import { type Level, LEVELS } from '#scoring';
import type { ControlHit } from '../compliance/map-controls.js';

/** Public intelligence, as one class of reader may see it. */
export interface Intelligence extends ActiveCves {
  staleFeeds: string[];
  techniques: Record<string, ThreatTechnique[]>;
  groups: Record<string, string[]>;
  controls: ControlHit[];
}

export const NO_INTELLIGENCE: Intelligence = {
  asOf: null,
  totals: { active: 0, critical: 0, high: 0, kev: 0, newlyExploited: 0 },
  cves: [],
  staleFeeds: [],
  techniques: {},
  groups: {},
  controls: [],
};

/** What is known of one account's systems, or of all accounts' together. */
export interface AccountPosture {
  assets: { score: number; provisional: boolean; scanned: boolean }[];
  /** The worst, in order. */
  risks: AssetRisk[];
  findingCounts: Record<Level, number>;
  watched: string[];
  inAssets: string[];
  /** How many assets the run could not match or scan. */
  failedAssets?: number;
  anomalies: Anomaly[];
}

type AssetParts = Pick<AccountPosture, 'assets' | 'risks' | 'findingCounts'>;

const MAX_RISKS = 200;

export function noAssets(): AssetParts {
  return { assets: [], risks: [], findingCounts: { CRITICAL: 0, HIGH: 0, MEDIUM: 0, LOW: 0 } };
}

function addParts(total: AssetParts, more: AssetParts): void {
  total.assets.push(...more.assets);
  total.risks = [...total.risks, ...more.risks]
    .sort((a, b) => LEVELS.indexOf(a.severity) - LEVELS.indexOf(b.severity))
    .slice(0, MAX_RISKS);
  for (const level of LEVELS) total.findingCounts[level] += more.findingCounts[level];
}

export function addAsset(total: AssetParts, asset: SurveyedAsset): void {
  const { asset_id, name: asset_name, last_scan: scan } = asset;
  addParts(total, {
    assets: [
      { score: asset.security_score, provisional: asset.provisional, scanned: scan !== null },
    ],
    risks: (scan?.findings ?? []).map(({ severity, provisional, basis, title, remediation }) => ({
      asset_id,
      asset_name,
      severity,
      provisional,
      basis,
      title,
      remediation,
    })),
    findingCounts: scan?.finding_counts ?? noAssets().findingCounts,
  });
}

export function joinEstates(estates: AccountPosture[]): AccountPosture {
  const parts = noAssets();
  for (const estate of estates) addParts(parts, estate);
  const all = (field: 'watched' | 'inAssets'): string[] => [
    ...new Set(estates.flatMap((estate) => estate[field])),
  ];
  const failedAssets = estates.reduce((sum, estate) => sum + (estate.failedAssets ?? 0), 0);
  return {
    ...parts,
    failedAssets,
    watched: all('watched'),
    inAssets: all('inAssets'),
    anomalies: [],
  };
}
