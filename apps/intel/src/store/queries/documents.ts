import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { ImportCounts } from '#contracts';
import { queryRows } from '#platform';
import { noteDocuments } from '../writers/note-documents.js';
import { OLDER_COPY } from '../writers/claim-store.js';
import { countSkipped, noCounts } from '../../records/import-counts.js';
import type { StoredDocument } from '../entities/document.entity.js';
import {
  type Body,
  type Document,
  type DocumentBatch,
  type DocumentType,
  keysOf,
} from '../../records/document.js';

export interface Found<Type extends DocumentType> {
  source: string;
  id: string;
  body: Body<Type>;
}

export function documentsOfType<Type extends DocumentType>(
  db: EntityManager,
  type: Type,
): Promise<Found<Type>[]> {
  const sql = `SELECT source, id, body FROM intel.documents
    WHERE type = $1 AND body IS NOT NULL ORDER BY source, id`;
  return queryRows(db, sql, [type]);
}

// Key by key, because for a long list of keys the planner would read the whole table.
const BY_KEYS = `
  SELECT key, source, id, body FROM unnest($2::text[]) key, LATERAL (
    SELECT * FROM intel.documents WHERE keys @> ARRAY[key] OFFSET 0) found
  WHERE type = $1 ORDER BY source, id`;

/** The documents under each key. A key with none has an empty list. */
export async function documentsByKey<Type extends DocumentType>(
  db: EntityManager,
  type: Type,
  keys: string[],
): Promise<Map<string, Found<Type>[]>> {
  const byKey = new Map<string, Found<Type>[]>(keys.map((key) => [key, []]));
  if (keys.length === 0) return byKey;
  const rows = await queryRows<Found<Type> & { key: string }>(db, BY_KEYS, [
    type,
    [...byKey.keys()],
  ]);
  for (const { key, ...found } of rows) byKey.get(key)?.push(found);
  return byKey;
}

export async function documentsUnder<Type extends DocumentType>(
  db: EntityManager,
  type: Type,
  key: string,
): Promise<Found<Type>[]> {
  return (await documentsByKey(db, type, [key])).get(key) ?? [];
}

type Row = Pick<StoredDocument, 'id' | 'version' | 'digest' | 'keys'>;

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
    accepted.set(row.id, { ...row, body: record.body });
  }

  await noteDocuments(db, batch, [...accepted.values()]);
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
  const rows = await queryRows<Row>(
    db,
    `SELECT id, version, digest, keys FROM intel.documents
     WHERE type = $1 AND source = $2 AND id = ANY($3)`,
    [batch.type, batch.source, batch.records.map(({ id }) => id)],
  );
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
