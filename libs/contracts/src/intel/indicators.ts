import { z } from 'zod';
import {
  type Caller,
  defineMessage,
  Field,
  flag,
  integer,
  listOf,
  MINUTE_MS,
  oneOf,
  text,
  timestamp,
} from '../core/index.js';
import { customTag } from './custom-tag.js';
import { intelList, intelReply } from './reply.js';

/** From the loosest to the strictest. */
export const TLP_LEVELS = ['green', 'amber', 'amber+strict', 'red'] as const;
export type TlpLevel = (typeof TLP_LEVELS)[number];

export const INDICATOR_TYPES = ['ip', 'domain', 'url', 'md5', 'sha1', 'sha256'] as const;
export type IndicatorType = (typeof INDICATOR_TYPES)[number];

export const LINK_KINDS = ['cve', 'malware', 'actor', 'ransomware', 'technique'] as const;
export const LINK_BASES = ['field', 'relationship', 'report', 'report_title'] as const;

export const IndicatorLink = z.object({
  kind: z.enum(LINK_KINDS),
  name: z.string(),
  basis: z
    .enum(LINK_BASES)
    .describe(
      'A field of the record, a STIX relationship, a field of the report that holds it, or that ' +
        "report's title.",
    ),
});
export type IndicatorLink = z.infer<typeof IndicatorLink>;

const IndicatorSource = z.object({
  id: z.string(),
  name: z.string(),
  first_seen: z.iso.datetime(),
  last_seen: z.iso.datetime(),
  confidence: z.int().nullable(),
  report: z.string().nullable(),
  reference: z.string().nullable(),
});

const OWN_FIELD = 'For ENTERPRISE, in the list of indicators, its report and lookups.';

export const Indicator = z.object({
  id: z.string().describe('Its STIX id, the same in every install.'),
  type: z.enum(INDICATOR_TYPES),
  value: z.string(),
  active: z.boolean().describe('False once expired, and while withheld.'),
  withheld: z.string().nullable().describe('Why it is kept out of feeds and exports.'),
  confidence: z.int().nullable().describe('The highest that a source states, from 0 to 100.'),
  first_seen: z.iso.datetime(),
  last_seen: z.iso.datetime(),
  expires_at: z.iso.datetime().nullable(),
  tlp: z.enum(TLP_LEVELS).nullable().describe('A marking that cannot be read counts as red.'),
  ports: z.array(z.int()),
  tags: z.array(z.string()),
  links: z.array(IndicatorLink.extend({ source: z.string() })),
  sources: z.array(IndicatorSource),
  private: z.boolean().optional().describe(OWN_FIELD),
  custom_tags: z.array(z.string()).optional().describe(OWN_FIELD),
});
export type Indicator = z.infer<typeof Indicator>;

export const IndicatorListReply = intelReply(intelList(Indicator));
export type IndicatorListReply = z.infer<typeof IndicatorListReply>;

export const EXPORT_FORMATS = ['csv', 'text', 'stix'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const TYPE_FILTERS = [...INDICATOR_TYPES, 'hash'] as const;
const TYPE_ALIASES = { ipv4: 'ip', ipv6: 'ip', 'sha-1': 'sha1', 'sha-256': 'sha256' } as const;
const name = text({ max: 200 });

export class IndicatorSelection {
  @Field(listOf(oneOf(TYPE_FILTERS, TYPE_ALIASES), { min: 1, max: 10, split: true }), {
    optional: true,
    description: 'One type, or several with commas.',
  })
  type?: (typeof TYPE_FILTERS)[number][];

  @Field(name, { optional: true, description: 'An id from /intel/sources.' })
  source?: string;

  @Field(name, { optional: true, description: 'A malware family, by any of its names.' })
  malware?: string;

  @Field(name, {
    optional: true,
    description: 'An actor or ransomware group, by any of its names.',
  })
  group?: string;

  @Field(name, { optional: true })
  cve?: string;

  @Field(integer({ min: 0, max: 100 }), {
    optional: true,
    description: 'Leaves out those with no stated confidence too.',
  })
  min_confidence?: number;

  @Field(timestamp(), { optional: true, description: 'Last seen by a source at or after this.' })
  since?: string;

  @Field(timestamp(), { optional: true, description: 'Added or changed here. Use this to poll.' })
  changed_since?: string;

  @Field(flag(), { optional: true })
  include_expired?: boolean;

  @Field(oneOf(['shared', 'private', 'all']), {
    optional: true,
    description:
      'Default `shared`, or `all` with `tag` and in a report. The others need ENTERPRISE.',
  })
  origin?: 'shared' | 'private' | 'all';

  @Field(listOf(customTag(), { min: 1, max: 20, split: true }), {
    optional: true,
    description: 'Any of these tags of your own, with commas. Needs ENTERPRISE.',
  })
  tag?: string[];
}

export class IndicatorQuery extends IndicatorSelection {
  @Field(oneOf(['json', ...EXPORT_FORMATS], { txt: 'text' }), {
    optional: true,
    description: 'All but `json` stream every match. `stix` needs ENTERPRISE.',
  })
  format?: 'json' | ExportFormat;

  @Field(integer({ min: 1, max: 1000 }), {
    optional: true,
    description: 'Default 20 for `json`, and none for an export.',
  })
  limit?: number;

  @Field(text({ max: 500 }), { optional: true, description: 'For `json` only.' })
  cursor?: string;
}

const valueList = listOf(text({ min: 0, max: 8192, verbatim: true }), { min: 1, max: 1000 });
const ABOUT_VALUES = 'Addresses, domains, URLs and hashes, defanged or not.';

export class ValuesInput {
  @Field(valueList, { description: ABOUT_VALUES })
  values!: string[];
}

export const MAX_VALUES_IN_TEXT = 5000;

export class LookupInput {
  @Field(valueList, { optional: true, description: ABOUT_VALUES })
  values?: string[];

  @Field(text({ max: 1_000_000, verbatim: true }), {
    optional: true,
    description: `A note, email or log with up to ${MAX_VALUES_IN_TEXT} values. It is not stored.`,
  })
  text?: string;
}

export const LookupReply = intelReply(
  z.object({
    items: z.array(Indicator.extend({ query: z.string() })),
    unreadable: z
      .array(z.string())
      .describe('Values that were not looked up, as they are no indicator.'),
    unknown: z.array(z.string()).describe('Values that were looked up, and that no source lists.'),
  }),
);
export type LookupReply = z.infer<typeof LookupReply>;

export interface ExportPage {
  /** Lines, or STIX objects as JSON. */
  entries: string[];
  /** STIX objects that several indicators point to, by id. They belong in a bundle once. */
  shared: Record<string, string>;
  next: string | null;
}

const read = { read: true };

export const listIndicators = defineMessage<
  { caller: Caller; query: IndicatorQuery },
  IndicatorListReply
>('intel', 'indicators', read);

export const exportIndicators = defineMessage<
  { caller: Caller; query: IndicatorQuery; format: ExportFormat; after: string | null },
  ExportPage
>('intel', 'export-indicators', { read: true, timeoutMs: MINUTE_MS });

export const lookUpIndicators = defineMessage<{ caller: Caller } & LookupInput, LookupReply>(
  'intel',
  'look-up',
  read,
);

export interface ExpiryCounts {
  /** Since this was last asked. */
  newly_expired: number;
  active: number;
}

/** Applies changed lifetimes and warning lists to stored indicators, and counts them. */
export const expireIndicators = defineMessage<null, ExpiryCounts>('intel', 'expire-indicators', {
  timeoutMs: 30 * MINUTE_MS,
});
