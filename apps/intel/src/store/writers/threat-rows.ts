import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import type { Priority } from '#scoring';
import { nameTags } from '../../records/flaw-names.js';
import { indexedWords, productTags } from '../../records/words.js';
import type { MergedThreat } from '../scoring/merge-claims.js';
import type { Stems } from './stems.js';

const COLUMNS = {
  title: 'text',
  names: 'json',
  vendor: 'text',
  product: 'text',
  kev: 'boolean',
  starter: 'boolean',
  score: 'float8',
  level: 'text',
  evidence: 'json',
  versions: 'json',
};

/** Sent as milliseconds, because JSON.stringify takes longer over a Date than over all the rest. */
const TIMES = ['published', 'visible_at', 'updated_at', 'changed_at'] as const;

type Row = Record<keyof typeof COLUMNS | (typeof TIMES)[number] | 'id', unknown>;
type SearchTerms = Record<'words' | 'stems', string>;

const plain = Object.keys(COLUMNS);
const names = [...plain, ...TIMES, 'search'];
const typed = [...Object.entries(COLUMNS), ...TIMES.map((name) => [name, 'float8'])];

// Results are ordered by priority, so the positions of words are not stored.
const UPSERT = `
  INSERT INTO intel.threats (id, ${names.join()})
  SELECT id, ${plain.join()}, ${TIMES.map((name) => `to_timestamp(${name} / 1000)`).join()},
         strip(to_tsvector('english', words)) || array_to_tsvector(string_to_array(stems, ' '))
  FROM json_to_recordset($1)
    AS given(id text, ${typed.map((column) => column.join(' ')).join()}, words text, stems text)
  ON CONFLICT (id) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`).join()}`;

export type ThreatRow = Row & SearchTerms;

export function threatRow(
  id: string,
  threat: MergedThreat,
  priority: Priority | null,
  stems: Stems,
): ThreatRow {
  return Object.assign(toRow(id, threat, priority), searchTerms(id, threat, stems));
}

/** Returns the write, not yet started. Its JSON is made at once. */
export function upsertOf(db: EntityManager, rows: ThreatRow[]): () => Promise<unknown> {
  const json = JSON.stringify(rows);
  return () => queryRows(db, UPSERT, [json]);
}

function toRow(id: string, threat: MergedThreat, priority: Priority | null): Row {
  const versions = threat.claims.flatMap(({ claim }) => claim.versions ?? []);
  return {
    id,
    title: threat.title,
    names: threat.names.length > 0 ? threat.names : undefined,
    vendor: threat.products[0]?.vendor,
    product: threat.products[0]?.product,
    kev: threat.kev !== undefined,
    starter: threat.starter,
    published: threat.published.getTime(),
    visible_at: threat.visibleAt.getTime(),
    updated_at: threat.updatedAt.getTime(),
    changed_at: Date.now(),
    score: priority?.score,
    level: priority?.level,
    evidence: threat.evidence,
    versions: versions.length > 0 ? versions : undefined,
  };
}

/** Words for Postgres to stem, and terms that go into the index as they are. */
function searchTerms(id: string, threat: MergedThreat, known: Stems): SearchTerms {
  const texts = threat.claims.flatMap(({ claim }) => [claim.title, claim.description, claim.cwes]);
  const names = threat.products.flatMap(({ vendor, product }) => [vendor, product]);
  const { stems, unknown } = known.of(
    indexedWords([id, ...texts, ...names, ...threat.names].join(' ')),
  );
  const tags = [...productTags(threat.products), ...nameTags(threat.names)];
  return { words: unknown.join(' '), stems: [...stems, ...tags].join(' ') };
}
