import { Body, Controller } from '@nestjs/common';
import {
  ImportBatchInput,
  ImportCounts,
  Settled,
  settleImport,
  SettleInput,
  writeImportBatch,
} from '#contracts';
import { Bus } from '#platform';
import { admin } from '../../access/access.js';
import { audited, notAudited } from '../../audit/declaration.js';
import { Route } from '../../http/route.js';

/** How `bartizan import` writes while a server holds the embedded database. */
@Controller()
export class ImportController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/admin/import/batches', {
    summary: 'Store one batch of an import',
    access: admin,
    audit: notAudited('An import has thousands of batches, and its last step is audited.'),
    reply: ImportCounts,
    bodyLimit: 15 * 1024 * 1024,
  })
  write(@Body() input: ImportBatchInput): Promise<ImportCounts> {
    return this.bus.send(writeImportBatch, input);
  }

  @Route('POST /api/admin/import/settle', {
    summary: 'Bring scores up to date after an import',
    access: admin,
    audit: audited('import.completed'),
    reply: Settled,
    bodyLimit: 15 * 1024 * 1024,
  })
  settle(@Body() input: SettleInput): Promise<Settled> {
    return this.bus.send(settleImport, input);
  }
}
