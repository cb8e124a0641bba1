import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import { queryRows } from '#platform';
import type { Advisory, VictimClaim } from '../../records/document-bodies.js';
import {
  type Document,
  type DocumentBatch,
  type DocumentType,
  keysOf,
} from '../../records/document.js';
import { countSkipped, noCounts, OLDER_COPY } from '../../records/import-counts.js';
import type { StoredDocument } from '../entities/document.entity.js';
import { journalOf } from '../journal/journal.js';

type Row = Pick<StoredDocument, 'id' | 'version' | 'digest' | 'keys'>;

// Id by id, because during a first load the planner would read all of the source's rows each time.
const BY_IDS = `unnest($3::text[]) wanted, LATERAL (
  SELECT * FROM intel.documents WHERE type = $1 AND source = $2 AND id = wanted LIMIT 1) found`;

const WITHDRAWN = 'withdrawn';

export interface Written {
  counts: ImportCounts;
  /** The keys of each changed document, from before and after. Null when none changed. */
  keys: string[] | null;
}

export async function putDocuments(db: EntityManager, batch: DocumentBatch): Promise<Written> {
  const { source, type, records } = batch;
  const known = await storedVersions(db, batch);
  const counts = noCounts();
  const accepted = new Map<string, Row & Pick<Document, 'body'>>();
  const keys: string[] = [];

  for (const record of records) {
    const [stored, row] = [known.get(record.id), toRow(type, record)];
    if (stored && row.version < stored.version) {
      if (row.digest === stored.digest && record.body) counts.unchanged++;
      else countSkipped(counts, OLDER_COPY);
      continue;
    }
    count(counts, stored?.digest, row.digest);
    if (stored?.digest === row.digest && stored.version === row.version) continue;
    if (stored?.digest !== row.digest) keys.push(...row.keys, ...(stored?.keys ?? []));
    known.set(row.id, row);
    accepted.set(row.id, Object.assign(row, { body: record.body }));
  }

  await journalDocuments(db, batch, [...accepted.values()]);
  if (accepted.size > 0)
    await queryRows(db, UPSERT, [type, source, JSON.stringify([...accepted.values()])]);
  const changed = counts.added + counts.changed + counts.removed > 0;
  return { counts, keys: changed ? [...new Set(keys)] : null };
}

const UPSERT = `
  INSERT INTO intel.documents (type, source, id, version, digest, keys, body)
  SELECT $1, $2, * FROM json_to_recordset($3)
    AS given(id text, version float8, digest text, keys text[], body json)
  ON CONFLICT (type, source, id) DO UPDATE SET
    version = excluded.version, digest = excluded.digest, keys = excluded.keys, body = excluded.body`;

async function storedVersions(db: EntityManager, batch: DocumentBatch): Promise<Map<string, Row>> {
  const rows = await queryRows<Row>(db, `SELECT id, version, digest, keys FROM ${BY_IDS}`, [
    batch.type,
    batch.source,
    batch.records.map(({ id }) => id),
  ]);
  return new Map(rows.map((row) => [row.id, row]));
}

function toRow(type: DocumentType, record: Document): Row {
  const { id, asOf, version, body } = record;
  return {
    id,
    version: version ?? (asOf ? Date.parse(asOf) : 0),
    digest: body ? hash('sha256', JSON.stringify(body), 'base64url').slice(0, 22) : WITHDRAWN,
    keys: keysOf(type, record),
  };
}

function count(counts: ImportCounts, before: string | undefined, after: string): void {
  const wasLive = before !== undefined && before !== WITHDRAWN;
  if (!wasLive && after === WITHDRAWN) countSkipped(counts, 'withdrawn by its publisher');
  else if (!wasLive) counts.added++;
  else if (after === WITHDRAWN) counts.removed++;
  else counts[before === after ? 'unchanged' : 'changed']++;
}

/** Deletes some of a source's documents, and returns their keys by type. Empty when none is left. */
export async function deleteSomeDocuments(
  db: EntityManager,
  source: string,
): Promise<Map<DocumentType, string[]>> {
  const rows = await queryRows<Pick<StoredDocument, 'type' | 'keys'>>(
    db,
    `DELETE FROM intel.documents WHERE (type, source, id) IN (
       SELECT type, source, id FROM intel.documents WHERE source = $1 LIMIT 1000)
     RETURNING type, keys`,
    [source],
  );
  const types = new Set(rows.map(({ type }) => type));
  const keysOfType = (type: DocumentType): string[] => [
    ...new Set(rows.flatMap((row) => (row.type === type ? row.keys : []))),
  ];
  return new Map([...types].map((type) => [type, keysOfType(type)]));
}

/** Call this with the documents that are about to be stored, while the old ones are still there. */
async function journalDocuments(
  db: EntityManager,
  { type, source }: DocumentBatch,
  documents: Document[],
): Promise<void> {
  const journal = journalOf(db);
  if (!journal || documents.length === 0 || !['advisory', 'victim-claim'].includes(type)) return;
  const rows = await queryRows<Document>(db, `SELECT id, body FROM ${BY_IDS}`, [
    type,
    source,
    documents.map(({ id }) => id),
  ]);
  const stored = new Map(rows.map(({ id, body }) => [id, body ?? undefined]));
  for (const { id, body } of documents.filter(({ body }) => body !== null)) {
    const before = stored.get(id);
    if (type === 'advisory') journal.advisoryChanged(id, body as Advisory, before as Advisory);
    else if (!before) journal.victimAdded(body as VictimClaim);
  }
}
