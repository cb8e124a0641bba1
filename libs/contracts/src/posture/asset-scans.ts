import { z } from 'zod';
import { FINDING_BASES, LEVELS } from '#scoring';
import { defineMessage, type PageQuery, type Visibility } from '../core/index.js';
import { RelatedCve } from '../intel/components.js';
import { type AssetRef, ScoreDeduction } from './assets.js';
import { AssetComponent } from './components.js';

export const FINDING_SOURCES = ['endpoint', 'controls', 'agent', 'components', 'redteam'] as const;

export const SCAN_TRIGGERS = [
  'request',
  'engagement',
  'schedule',
  'components',
  'advisories',
] as const;
export type ScanTrigger = (typeof SCAN_TRIGGERS)[number];

export const ComponentVulnerability = z.object({
  id: z.string().describe("The CVE's id, or the advisory's where it has no CVE."),
  aliases: z.array(z.string()),
  component: AssetComponent,
  fixed_version: z.string().nullable(),
  cisa_kev: z.boolean(),
  priority_score: z.number().nullable(),
  malware: z.boolean().optional(),
  related: z.array(RelatedCve).optional().describe('CVEs that its advisory connects it with.'),
});
export type ComponentVulnerability = z.infer<typeof ComponentVulnerability>;

export const AssetFinding = z.object({
  id: z.string().describe('The same finding has the same id in every scan.'),
  severity: z.enum(LEVELS),
  provisional: z.boolean().optional().describe('True if no source rates it, so MEDIUM is assumed.'),
  title: z.string(),
  basis: z.enum(FINDING_BASES),
  source: z.enum(FINDING_SOURCES),
  evidence: z.string(),
  remediation: z.string(),
  owasp_llm: z.array(z.string()).describe('In the numbering of 2025.'),
  owasp_llm_2026: z.array(z.string()),
  vulnerability: ComponentVulnerability.optional(),
});
export type AssetFinding = z.infer<typeof AssetFinding>;

export const CheckNotRun = z.object({ check: z.string(), reason: z.string() });
export type CheckNotRun = z.infer<typeof CheckNotRun>;

export const CheckPassed = z.object({
  check: z.string(),
  basis: z.enum(['observed', 'declared']),
  source: z.enum(FINDING_SOURCES),
  evidence: z.string(),
  owasp_llm: z.array(z.string()),
});
export type CheckPassed = z.infer<typeof CheckPassed>;

export const AssetScanSummary = z.object({
  scan_id: z.string(),
  asset_id: z.string(),
  scanned_at: z.iso.datetime(),
  trigger: z.enum(SCAN_TRIGGERS),
  score: z.int().describe('0 to 100. High is good.'),
  risk_level: z.enum(LEVELS),
  provisional: z.boolean().describe('Some answers are unknown.'),
  finding_counts: z.record(z.enum(LEVELS), z.int()),
});
export type AssetScanSummary = z.infer<typeof AssetScanSummary>;

export const AssetScanResult = AssetScanSummary.extend({
  findings: z.array(AssetFinding),
  closed_findings: z
    .array(AssetFinding)
    .optional()
    .describe('Found too, but closed by triage at the time, and so not counted.'),
  owasp_llm_hits: z.array(z.string()).describe('Of all findings.'),
  owasp_llm_confirmed: z.array(z.string()).describe('Of observed and declared findings only.'),
  owasp_llm_edition: z.literal('2025'),
  score_deductions: z.array(ScoreDeduction).describe('The score is 100 less these.'),
  checks_passed: z.array(CheckPassed),
  checks_not_run: z.array(CheckNotRun),
});
export type AssetScanResult = z.infer<typeof AssetScanResult>;

export const AssetScanList = z.object({
  scans: z.array(AssetScanSummary),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type AssetScanList = z.infer<typeof AssetScanList>;

/** Only the trigger `request` probes the endpoint. The others reuse what the last probe saw. */
export const scanAsset = defineMessage<
  AssetRef & { trigger: ScanTrigger; visibility: Visibility },
  AssetScanResult
>('posture', 'scan-asset', { timeoutMs: 60_000 });

export const listAssetScans = defineMessage<AssetRef & { query: PageQuery }, AssetScanList>(
  'posture',
  'list-asset-scans',
  { read: true },
);

export const getAssetScan = defineMessage<AssetRef & { scanId: string }, AssetScanResult>(
  'posture',
  'get-asset-scan',
  { read: true },
);
