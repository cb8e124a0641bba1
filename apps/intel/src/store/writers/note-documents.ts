import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { Advisory, VictimClaim } from '../../records/document-bodies.js';
import type { Document, DocumentBatch } from '../../records/document.js';
import { journalOf } from '../journal/journal.js';

/** Call this with the documents that are about to be stored, while the old ones are still there. */
export async function noteDocuments(
  db: EntityManager,
  { type, source }: DocumentBatch,
  documents: Document[],
): Promise<void> {
  const journal = journalOf(db);
  if (!journal || documents.length === 0 || !['advisory', 'victim-claim'].includes(type)) return;
  const rows = await queryRows<Document>(
    db,
    'SELECT id, body FROM intel.documents WHERE type = $1 AND source = $2 AND id = ANY($3)',
    [type, source, documents.map(({ id }) => id)],
  );
  const stored = new Map(rows.map(({ id, body }) => [id, body ?? undefined]));
  for (const { id, body } of documents.filter(({ body }) => body !== null)) {
    const before = stored.get(id);
    if (type === 'advisory') journal.advisoryChanged(id, body as Advisory, before as Advisory);
    else if (!before) journal.victimAdded(body as VictimClaim);
  }
}
