import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  Field,
  integer,
  listOf,
  MINUTE_MS,
  nested,
  oneOf,
  text,
  timestamp,
} from '../core/index.js';
import { customTag } from './custom-tag.js';
import { ImportCounts } from './imports.js';
import { type ValuesInput, TLP_LEVELS, type TlpLevel } from './indicators.js';
import { intelReply } from './reply.js';

export const MAX_PRIVATE_PER_REQUEST = 10_000;

const optional = { optional: true };
const name = text({ max: 200 });

export class PrivateIndicatorInput {
  @Field(text({ max: 8192 }), { description: 'An address, domain, URL or hash, defanged or not.' })
  value!: string;

  @Field(listOf(customTag(), { max: 20 }), optional)
  tags?: string[];

  @Field(name, optional)
  note?: string;

  @Field(integer({ min: 0, max: 100 }), optional)
  confidence?: number;

  @Field(oneOf(TLP_LEVELS), optional)
  tlp?: TlpLevel;

  @Field(timestamp(), { optional: true, description: 'Default: never.' })
  expires_at?: string;

  @Field(name, optional)
  malware?: string;

  @Field(name, optional)
  group?: string;

  @Field(name, optional)
  cve?: string;
}

export class PrivateIndicatorsInput {
  @Field(listOf(nested(PrivateIndicatorInput), { min: 1, max: 1000 }), optional)
  indicators?: PrivateIndicatorInput[];

  @Field(text({ max: 4_000_000, verbatim: true }), {
    optional: true,
    description:
      'A table or list, as `bartizan import` reads them. A `text/csv` body is read as this.',
  })
  csv?: string;
}

export class PrivateIndicatorsQuery {
  @Field(listOf(customTag(), { min: 1, max: 20, split: true }), {
    optional: true,
    description: 'Tags for all of them, with commas.',
  })
  tag?: string[];
}

const PrivateCounts = ImportCounts.extend({
  skipped_rows: z
    .array(z.object({ row: z.string(), reason: z.string() }))
    .optional()
    .describe('The first 20 lines or rows of which something was skipped.'),
});
export type PrivateCounts = z.infer<typeof PrivateCounts>;

export const PrivateCountsReply = intelReply(PrivateCounts);
export type PrivateCountsReply = z.infer<typeof PrivateCountsReply>;

export const addPrivateIndicators = defineMessage<
  { caller: AccountCaller; input: PrivateIndicatorsInput; query: PrivateIndicatorsQuery },
  PrivateCountsReply
>('intel', 'add-private-indicators', { timeoutMs: MINUTE_MS });

export const removePrivateIndicators = defineMessage<
  { caller: AccountCaller; input: ValuesInput },
  PrivateCountsReply
>('intel', 'remove-private-indicators', { timeoutMs: MINUTE_MS });
