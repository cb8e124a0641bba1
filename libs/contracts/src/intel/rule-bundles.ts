import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  Field,
  flag,
  integer,
  listOf,
  MINUTE_MS,
  oneOf,
  text,
} from '../core/index.js';
import { DetectionRule, Detections } from './detection-rules.js';
import { intelReply } from './reply.js';

const FORMATS = DetectionRule.shape.format.options;
const BASES = DetectionRule.shape.basis.options;
const several = { min: 1, max: 10, split: true };

/** Exactly one of `cve`, `group` and `watchlist` is required. */
export class RuleSelection {
  @Field(listOf(text({ max: 40 }), { min: 1, max: 100, split: true }), {
    optional: true,
    description: 'One CVE id, or up to 100 with commas. Give this, `group` or `watchlist`.',
  })
  cve?: string[];

  @Field(text({ max: 200 }), {
    optional: true,
    description: 'An actor or ransomware group, by any of its names.',
  })
  group?: string;

  @Field(text({ max: 100 }), { optional: true, description: "A watchlist's id, or `all`." })
  watchlist?: string;

  @Field(listOf(oneOf(BASES), several), { optional: true, description: 'Default: all.' })
  basis?: DetectionRule['basis'][];

  @Field(flag(), { optional: true, description: 'Only the CVEs that are in KEV.' })
  kev_only?: boolean;

  @Field(integer({ min: 1, max: 1000 }), {
    optional: true,
    description: 'How many CVEs to cover, the highest priority first. Default 200.',
  })
  limit: number = 200;
}

export class RulesQuery extends RuleSelection {
  @Field(listOf(oneOf(FORMATS), several), { optional: true, description: 'Default: all.' })
  format?: DetectionRule['format'][];
}

export class RuleFileQuery extends RuleSelection {
  @Field(oneOf(FORMATS))
  format!: DetectionRule['format'];
}

const Coverage = z.object({ covered: z.int(), total: z.int() });

export const RuleBundle = z.object({
  subject: z.string(),
  cves: Coverage.extend({
    unknown: z.array(z.string()).describe('Those asked for that are not loaded, or are rejected.'),
    without_rules: z.array(z.string()).describe('Covered, and yet no rule here is for them.'),
  }),
  indicators: Coverage,
  rules: z.array(DetectionRule.extend({ cves: z.array(z.string()) })),
  missing: Detections.shape.missing,
  credits: z.array(z.string()).describe('The sources of the indicators, with their licences.'),
});
export type RuleBundle = z.infer<typeof RuleBundle>;

export const RuleBundleReply = intelReply(RuleBundle);
export type RuleBundleReply = z.infer<typeof RuleBundleReply>;

export interface RuleFile {
  name: string;
  text: string;
}

const options = { read: true, timeoutMs: MINUTE_MS };

export const getRules = defineMessage<
  { caller: AccountCaller; query: RulesQuery },
  RuleBundleReply
>('intel', 'rules', options);

export const getRuleFile = defineMessage<{ caller: AccountCaller; query: RuleFileQuery }, RuleFile>(
  'intel',
  'rule-file',
  options,
);
