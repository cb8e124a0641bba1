import { z } from 'zod';
import { LEVELS } from '#scoring';
import {
  type AccountCaller,
  defineMessage,
  Field,
  IntelPageQuery,
  oneOf,
  type PageQuery,
  text,
  Triage,
} from '../core/index.js';
import { RelatedCve } from '../intel/components.js';
import { intelList, intelReply } from '../intel/reply.js';
import { ComponentVulnerability } from './asset-scans.js';
import { AssetSummary } from './assets.js';
import { AssetComponent } from './components.js';

export class ExposureQuery extends IntelPageQuery {
  @Field(oneOf(['flaw', 'upgrade']), {
    optional: true,
    description: '`upgrade` gives one item for each package.',
  })
  group: 'flaw' | 'upgrade' = 'flaw';

  @Field(text({ max: 100 }), {
    optional: true,
    description: 'Only this asset, and no watched products.',
  })
  asset_id?: string;

  @Field(oneOf(['json', 'csv', 'vex'], { cyclonedx: 'vex' }), {
    optional: true,
    description: '`csv` has every open flaw. `vex` is CycloneDX, and has the closed ones too.',
  })
  format: 'json' | 'csv' | 'vex' = 'json';
}

const Level = z.enum(LEVELS);

const Assignment = {
  owner: Triage.shape.owner,
  due_at: Triage.shape.due_at,
  overdue: z.boolean(),
};

/** Of a row that stands for several open findings. */
const SharedAssignment = {
  ...Assignment,
  overdue: z.boolean().describe('Any of its open findings is.'),
  varies: z
    .array(z.enum(['owner', 'due_at']))
    .describe('Those that are null here because its open findings differ in them.'),
};

export const ExposedAsset = z.object({
  asset_id: z.string(),
  name: z.string(),
  env: z.string(),
  finding_id: z.string().describe('For triage.'),
  package: AssetComponent,
  fixed_version: z.string().nullable(),
  status: Triage.shape.status,
  note: Triage.shape.note,
  triage_updated_at: Triage.shape.updated_at
    .nullable()
    .describe("Of the finding's own triage, to send as `expected_updated_at`."),
  ...Assignment,
});
export type ExposedAsset = z.infer<typeof ExposedAsset>;

export const ExposureItem = z.object({
  id: z.string().describe("The CVE's id, or the advisory's where it has no CVE."),
  aliases: z.array(z.string()),
  title: z.string(),
  basis: z
    .enum(['component', 'watchlist'])
    .describe('`watchlist`: it is in a product that you watch, and in no asset.'),
  priority_score: z.number(),
  threat_level: Level.describe('How urgent it is.'),
  severity: Level.describe('How bad it would be. KEV and malware are CRITICAL.'),
  provisional: z.boolean().describe('No source rates it, so MEDIUM is assumed.'),
  cisa_kev: z.boolean(),
  kev_due_date: z.iso.date().nullable(),
  malware: z.boolean(),
  related: z.array(RelatedCve),
  watched_product: z.string().nullable(),
  packages: z
    .array(
      z.object({
        ecosystem: z.string(),
        name: z.string(),
        version: z.string(),
        fixed_version: z.string().nullable(),
      }),
    )
    .describe('Those of the listed assets.'),
  fixed_versions: z.array(z.string()),
  asset_count: z.int(),
  assets: z
    .array(ExposedAsset)
    .describe('Up to 50, and fewer on a page of over 100. The CSV has all.'),
  ...SharedAssignment,
  first_seen: z.iso.datetime().nullable(),
});
export type ExposureItem = z.infer<typeof ExposureItem>;

export const UpgradeItem = z.object({
  ecosystem: z.string(),
  name: z.string(),
  installed: z
    .array(z.object({ version: z.string(), upgrade_to: z.string().nullable() }))
    .describe('Each flawed version, with the lowest that fixes the most.'),
  upgrade_to: z.string().nullable().describe('The highest of those.'),
  action: z.string(),
  fixes: z.array(z.string()),
  remaining: z.array(z.string()),
  introduces: z.array(z.string()).describe('Known flaws that only the new version has.'),
  severity: Level.describe('The worst.'),
  provisional: z.boolean().describe('It rests on a flaw that no source rates.'),
  related: z.array(RelatedCve).describe('CVEs in KEV that its advisories connect it with.'),
  priority_score: z.number(),
  cisa_kev: z.boolean(),
  malware: z.boolean(),
  asset_count: z.int(),
  assets: z.array(ExposedAsset).describe('Up to 50, each with its most urgent finding.'),
  ...SharedAssignment,
});
export type UpgradeItem = z.infer<typeof UpgradeItem>;

export const Coverage = z.object({
  assets: z.int(),
  assets_without_components: z.int().describe('Nothing is known of these, either way.'),
  assets_pending: z.int().describe('Not yet matched against the newest advisories.'),
  unchecked_components: z
    .int()
    .describe(
      "Such as those with no exact version, no lockfile or no advisories. An asset's scan names them.",
    ),
});
export type Coverage = z.infer<typeof Coverage>;

export const ExposureReply = intelReply(
  intelList(z.union([ExposureItem, UpgradeItem])).extend({
    open_flaws: z.int().describe('In components. Watched products are not counted.'),
    coverage: Coverage,
    stale_feeds: z.array(z.string()).describe('Of those that it rests on: OSV, KEV and EPSS.'),
    provisional: z
      .boolean()
      .describe('Something was not checked, or the advisories are stale, so there may be more.'),
  }),
);
export type ExposureReply = z.infer<typeof ExposureReply>;

export interface ExposureRequest {
  caller: AccountCaller;
  query: ExposureQuery;
}

const slowRead = { read: true, timeoutMs: 60_000 };

export const listExposure = defineMessage<ExposureRequest, ExposureReply>(
  'posture',
  'list-exposure',
  slowRead,
);

/** A part of a CSV file. `query.cursor` is the `next` of the part before. */
export const exportExposure = defineMessage<ExposureRequest, { text: string; next: string | null }>(
  'posture',
  'export-exposure',
  slowRead,
);

export const getExposureVex = defineMessage<ExposureRequest, object>(
  'posture',
  'exposure-vex',
  slowRead,
);

export const AffectedAssets = z.object({
  id: z.string(),
  assets: z.array(AssetSummary.extend({ vulnerabilities: z.array(ComponentVulnerability) })),
  total: z.int(),
  next_cursor: z.string().nullable(),
  assets_without_components: Coverage.shape.assets_without_components,
  assets_pending: Coverage.shape.assets_pending,
  unchecked_components: Coverage.shape.unchecked_components,
  note: z.string(),
});
export type AffectedAssets = z.infer<typeof AffectedAssets>;

/** `id` is that of a CVE or an advisory. The answer is live: it needs no scan. */
export const findAffectedAssets = defineMessage<
  { caller: AccountCaller; id: string; query: PageQuery },
  AffectedAssets
>('posture', 'find-affected-assets', slowRead);
