import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type ImportBatchInput,
  type ImportCounts,
  invalidField,
  type Settled,
  settleImport,
  type SettleInput,
  writeImportBatch,
} from '#contracts';
import { Handles } from '#platform';
import { BatchSchema } from '../../records/batch.js';
import { recordLoaded } from '../../store/queries/sources.js';
import { BatchWriter } from './batch-writer.js';
import { PostImport } from './post-import.js';

@Controller()
export class ImportController {
  constructor(
    private readonly db: EntityManager,
    private readonly writer: BatchWriter,
    private readonly postImport: PostImport,
  ) {}

  @Handles(writeImportBatch)
  write(given: ImportBatchInput | string): Promise<ImportCounts> {
    const parsed = BatchSchema.safeParse(
      typeof given === 'string' ? JSON.parse(given) : given.batch,
    );
    if (parsed.success) return this.writer.write(parsed.data);
    const { path = [], message = '' } = parsed.error.issues[0] ?? {};
    throw invalidField(['batch', ...path].join('.'), `is wrong: ${message}`);
  }

  @Handles(settleImport)
  async settle(input: SettleInput | null): Promise<Settled> {
    if (input?.sources) await recordLoaded(this.db, input.sources);
    return { rescored: await this.postImport.run() };
  }
}
