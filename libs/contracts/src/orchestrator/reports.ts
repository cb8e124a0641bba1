import { z } from 'zod';
import { LEVELS, POSTURE_GRADES } from '#scoring';
import { type Caller, defineMessage, Field, oneOf, type PageQuery } from '../core/index.js';
import { DetectionRule, Detections, ThreatTechnique } from '../intel/detection-rules.js';
import { ExposureChanges } from '../posture/estate.js';
import { Coverage, UpgradeItem } from '../posture/exposure.js';
import { ReportScope } from './runs.js';
import { Anomaly } from './steps.js';

export class CisoQuery {
  @Field(oneOf(['json', 'html']), { optional: true, description: '`html` is a printable page.' })
  format: 'json' | 'html' = 'json';
}

const Level = z.enum(LEVELS);

export const ReportHeader = z.object({
  scope: ReportScope,
  job_id: z.string().nullable().describe('The run that made it. Null before the first.'),
  generated_at: z.iso
    .datetime()
    .nullable()
    .describe("When that run ended. Before the first, an account's report is from now."),
  exposure_as_of: z.iso
    .datetime()
    .nullable()
    .describe('When your own assets were read. Null if they are as of the run.'),
  data_as_of: z.iso.datetime().nullable(),
  stale_feeds: z.array(z.string()),
  triage_unavailable: z
    .boolean()
    .describe(
      'A service did not answer, so your part is as of the last run, and what you have closed may be shown as open.',
    ),
});
export type ReportHeader = z.infer<typeof ReportHeader>;

export const Exposure = z
  .enum(['affects_your_assets', 'on_your_watchlist', 'review'])
  .describe('`review` means that nothing is known either way.');
export type Exposure = z.infer<typeof Exposure>;

const ReportedCve = z.object({
  id: z.string(),
  title: z.string(),
  threat_level: Level,
  priority_score: z.number(),
  cisa_kev: z.boolean(),
  kev_due_date: z.iso.date().nullable(),
  known_ransomware_use: z.boolean(),
  ransomware_groups: z.array(z.string()),
  exposure: Exposure,
});
export type ReportedCve = z.infer<typeof ReportedCve>;

export const CisoReport = ReportHeader.extend({
  actions: z
    .array(UpgradeItem)
    .describe('The five upgrades that matter most to your assets. Pro and up.'),
  exposure: z
    .object({
      open_flaws: z.int(),
      exploited: z.int(),
      malware: z.int(),
      coverage: Coverage,
      last_30_days: ExposureChanges,
    })
    .nullable()
    .describe(
      'Of your own components. Null without an account of the Pro tier, or while posture is down.',
    ),
  posture_grade: z.enum(POSTURE_GRADES),
  posture_score: z.int().describe('0 to 100. High is good.'),
  provisional: z.boolean(),
  grade_reasons: z.array(z.string()),
  executive_summary: z.string(),
  cve_counts: z.object({
    active: z.int(),
    critical: z.int(),
    high: z.int(),
    cisa_kev: z.int(),
    newly_exploited: z.int().describe('In the last 30 days of data.'),
    analysed: z
      .int()
      .describe(
        "Your own most urgent, and then the world's. The lists and the other reports rest on them.",
      ),
  }),
  cisa_kev_entries: z.array(ReportedCve),
  mitre_ttps: z.array(
    ThreatTechnique.omit({ basis: true }).extend({ cves: z.array(z.string()), curated: z.int() }),
  ),
  recommendations: z.array(
    z.object({ priority: z.int(), action: z.string(), cves: z.array(z.string()) }),
  ),
});
export type CisoReport = z.infer<typeof CisoReport>;

export const AssetRisk = z.object({
  asset_id: z.string(),
  asset_name: z.string(),
  severity: Level,
  provisional: z.boolean().optional().describe('True if no source rates it, so MEDIUM is assumed.'),
  basis: z.string(),
  title: z.string(),
  remediation: z.string(),
});
export type AssetRisk = z.infer<typeof AssetRisk>;

export const AspmReport = ReportHeader.extend({
  assets_total: z.int(),
  assets_scanned: z.int(),
  overall_posture: z.object({
    grade: z.enum(POSTURE_GRADES),
    score: z.int(),
    provisional: z.boolean(),
    reasons: z.array(z.string()),
  }),
  findings_withheld: z
    .boolean()
    .describe('Below PRO, findings are left out and counted as 0. The grade still has them.'),
  finding_counts: z.record(Level, z.int()),
  critical_findings: z.array(AssetRisk).describe('Up to 100.'),
  open_risks: z.array(AssetRisk).describe('Up to 100 of the others, worst first.'),
  zero_trust_anomalies: z.array(Anomaly).describe('API abuse in the 24 hours before the run.'),
});
export type AspmReport = z.infer<typeof AspmReport>;

export const ComplianceReport = ReportHeader.extend({
  note: z.string(),
  cves_analysed: z.int(),
  frameworks: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      control_gaps: z.array(
        z.object({
          control: z.string(),
          topic: z.string(),
          applies_to: z.string(),
          status: z.enum(['affects_your_assets', 'review']),
          affecting_assets: z.array(z.string()),
          to_review: z.array(z.string()),
        }),
      ),
    }),
  ),
});
export type ComplianceReport = z.infer<typeof ComplianceReport>;

export const HuntPack = ReportHeader.extend({
  total: z.int(),
  hunts: z.array(
    ReportedCve.extend({
      techniques: z.array(ThreatTechnique),
      sigma_rules: z.array(DetectionRule),
      kql_queries: z.array(DetectionRule),
      spl_queries: z.array(DetectionRule),
      yara_rules: z.array(DetectionRule),
      missing: Detections.shape.missing,
    }),
  ),
  next_cursor: z.string().nullable(),
});
export type HuntPack = z.infer<typeof HuntPack>;

type Reader = { caller: Caller };

const read = { read: true };

export const getCisoReport = defineMessage<Reader, CisoReport>('orchestrator', 'ciso', read);

export const getCisoPage = defineMessage<Reader, string>('orchestrator', 'ciso-page', read);

export const getAspmReport = defineMessage<Reader, AspmReport>('orchestrator', 'aspm', read);

export const getComplianceReport = defineMessage<Reader, ComplianceReport>(
  'orchestrator',
  'compliance',
  read,
);

export const getHuntPack = defineMessage<Reader & { query: PageQuery }, HuntPack>(
  'orchestrator',
  'hunt-pack',
  read,
);
