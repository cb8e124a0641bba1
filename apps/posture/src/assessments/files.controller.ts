import { hash } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  attachEvidence,
  DAY_MS,
  deleteEvidenceFile,
  type EvidenceFile,
  getEvidenceFile,
  invalidField,
  notFound,
  type RequestOf,
} from '#contracts';
import { Handles, lockedTransaction, newId } from '#platform';
import { PostureSettings } from '../settings/posture-settings.js';
import { StoredFile } from '../store/evidence.entity.js';
import { controlNamed } from './answers.js';
import { lockAssessment, readAssessment } from './assessment-store.js';
import { assertRoomFor, fileView } from './files.js';

type FileRef = RequestOf<typeof getEvidenceFile>;

/** A file is kept as it came. It is never opened, so it cannot attack a parser. */
@Controller()
export class FilesController {
  constructor(
    private readonly db: EntityManager,
    private readonly settings: PostureSettings,
  ) {}

  @Handles(attachEvidence)
  async attach(request: RequestOf<typeof attachEvidence>): Promise<EvidenceFile> {
    const { accountId, id, userId, input } = request;
    const controlId = controlNamed(await readAssessment(this.db, request), input.control_id);
    const collectedAt = new Date(input.collected_at ?? Date.now());
    // Today's date is still tomorrow in UTC for somebody far to the east.
    if (collectedAt.getTime() > Date.now() + DAY_MS)
      throw invalidField('collected_at', 'must not be in the future');
    const content = Buffer.from(input.base64, 'base64');
    const file = this.db.create(StoredFile, {
      id: newId('evd'),
      accountId,
      assessmentId: id,
      controlId,
      name: input.name,
      bytes: content.length,
      sha256: hash('sha256', content),
      content,
      uploadedBy: userId,
      uploadedAt: new Date(),
      collectedAt,
    });
    await lockedTransaction(this.db, `posture ${accountId}`, async (db) => {
      await lockAssessment(db, request);
      await assertRoomFor(db, file, this.settings.values.BARTIZAN_MAX_EVIDENCE_MB);
      await db.insert(StoredFile, file);
    });
    return fileView(file);
  }

  @Handles(getEvidenceFile)
  async get(request: FileRef): Promise<EvidenceFile & { base64: string }> {
    const file = await this.find(request);
    const stored = await this.db.findOne(StoredFile, {
      where: { id: file.id },
      select: { id: true, content: true },
    });
    if (!stored) throw notFound('file');
    return { ...fileView(file), base64: stored.content.toString('base64') };
  }

  @Handles(deleteEvidenceFile)
  async delete(request: FileRef): Promise<EvidenceFile> {
    const file = await this.find(request);
    await this.db.delete(StoredFile, file.id);
    return fileView(file);
  }

  private async find({ accountId, id, fileId }: FileRef): Promise<StoredFile> {
    const file = await this.db.findOneBy(StoredFile, { id: fileId, accountId, assessmentId: id });
    if (!file) throw notFound('file');
    return file;
  }
}
