import type { EntityManager } from 'typeorm';
import { ApiError, type AssessmentRef, DAY_MS, type EvidenceFile } from '#contracts';
import { queryRows } from '#platform';
import { StoredFile } from '../store/evidence.entity.js';

/** Audits look back a year. */
const SUPPORT_DAYS = 365;
const MAX_FILES = 500;

export function fileView(file: StoredFile): EvidenceFile {
  const expiresAt = new Date(file.collectedAt.getTime() + SUPPORT_DAYS * DAY_MS);
  return {
    id: file.id,
    control_id: file.controlId,
    name: file.name,
    bytes: file.bytes,
    sha256: file.sha256,
    uploaded_by: file.uploadedBy,
    uploaded_at: file.uploadedAt.toISOString(),
    collected_at: file.collectedAt.toISOString(),
    expires_at: expiresAt.toISOString(),
    stale: expiresAt.getTime() <= Date.now(),
  };
}

export async function filesOf(
  db: EntityManager,
  { accountId, id }: AssessmentRef,
): Promise<EvidenceFile[]> {
  return (
    await db.find(StoredFile, {
      where: { accountId, assessmentId: id },
      order: { position: 'ASC' },
    })
  ).map(fileView);
}

const USED = `
  SELECT coalesce(sum(bytes), 0)::float8 AS bytes, count(*) FILTER (WHERE assessment_id = $2)::int AS files
  FROM posture.evidence_files WHERE account_id = $1`;

export async function assertRoomFor(
  db: EntityManager,
  file: StoredFile,
  megabytes: number,
): Promise<void> {
  const [used = { bytes: 0, files: 0 }] = await queryRows<{ bytes: number; files: number }>(
    db,
    USED,
    [file.accountId, file.assessmentId],
  );
  if (used.files >= MAX_FILES)
    throw new ApiError('CONFLICT', `An assessment may have ${MAX_FILES} files. Delete one first.`);
  if (used.bytes + file.bytes > megabytes * 1024 * 1024)
    throw new ApiError(
      'CONFLICT',
      `An account may have ${megabytes} MiB of files. Delete some first.`,
    );
}
