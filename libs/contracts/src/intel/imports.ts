import { z } from 'zod';
import { anyObject, defineMessage, Field, listOf, MINUTE_MS, text } from '../core/index.js';

export class ImportBatchInput {
  @Field(anyObject(), { description: 'As `bartizan import` of the same release writes it.' })
  batch!: object;
}

export class SettleInput {
  @Field(listOf(text({ max: 200 }), { max: 100_000 }), {
    optional: true,
    description: 'The sources whose import has ended. Their later changes raise alerts.',
  })
  sources?: string[];
}

export const ImportCounts = z.object({
  added: z.int(),
  changed: z.int(),
  unchanged: z.int(),
  removed: z.int(),
  skipped: z.record(z.string(), z.int()).describe('Records by the reason for skipping them.'),
  unused_columns: z.array(z.string()).optional().describe('Columns or fields that were not read.'),
  warnings: z.array(z.string()).optional().describe('What else was lost or held back.'),
});
export type ImportCounts = z.infer<typeof ImportCounts>;

export const Settled = z.object({ rescored: z.int() });
export type Settled = z.infer<typeof Settled>;

/** The command line has its batches as JSON already. */
export const writeImportBatch = defineMessage<ImportBatchInput | string, ImportCounts>(
  'intel',
  'import-batch',
  { timeoutMs: 2 * MINUTE_MS },
);

/** Brings scores up to date after the last batch. */
export const settleImport = defineMessage<SettleInput | null, Settled>('intel', 'import-settle', {
  timeoutMs: 30 * MINUTE_MS,
});
