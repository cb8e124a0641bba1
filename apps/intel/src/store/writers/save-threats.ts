import { setImmediate } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { chunksOf } from '#contracts';
import { packageKey } from '#inventory';
import { queryRows } from '#platform';
import type { Priority } from '#scoring';
import { nameTags } from '../../records/flaw-names.js';
import { indexedWords, productTags } from '../../records/words.js';
import type { StoredClaim } from '../entities/claim.entity.js';
import { saveVendorNames } from '../entities/vendor-name.entity.js';
import { recordChanges } from '../queries/advisory-changes.js';
import { epssOf } from '../queries/epss.js';
import { mergeClaims, type MergedThreat } from '../scoring/merge-claims.js';
import type { ScoringContext } from '../scoring/scoring-context.js';
import { saveAiCves } from './save-ai-threats.js';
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

const ROWS_PER_STATEMENT = 100;

/** Makes each CVE's threat from all of its claims, or deletes it when they make none. */
export async function saveThreats(
  db: EntityManager,
  claimsByCve: Map<string, StoredClaim[]>,
  context: ScoringContext,
  stems: Stems,
): Promise<void> {
  const epss = await epssOf(db, [...claimsByCve.keys()]);
  const merged = new Map<string, MergedThreat | null>();
  let writing: Promise<unknown> = Promise.resolve();
  for (const some of chunksOf([...claimsByCve], ROWS_PER_STATEMENT)) {
    const rows: (Row & SearchTerms)[] = [];
    for (const [id, claims] of some) {
      const threat = mergeClaims(id, claims);
      if (threat) {
        const priority = threat.rejected ? null : context.priorityOf(threat.evidence, epss.get(id));
        rows.push(Object.assign(toRow(id, threat, priority), searchTerms(id, threat, stems)));
      }
      merged.set(id, threat);
    }
    const json = JSON.stringify(rows);
    await writing;
    writing = queryRows(db, UPSERT, [json]);
    // Lets the statement leave, so that the database works while the next rows are made.
    await Promise.race([writing, setImmediate()]);
  }
  await writing;
  // An entry of KEV can matter without an advisory, as one may name it as related.
  const inPackages = [...merged].filter(
    ([, threat]) => !threat || threat.kev || threat.claims.some(({ source }) => source === 'osv'),
  );
  // It also bears on the packages, of any ecosystem, that have the name of one of its products.
  const namesakes = [...merged.values()]
    .flatMap((threat) => (threat?.kev ? threat.claims : []))
    .flatMap(({ claim }) => claim.versions?.map(({ product }) => packageKey('any', product)) ?? []);
  await recordChanges(db, [...inPackages.map(([id]) => id), ...new Set(namesakes)]);
  await stems.learn(db);
  await saveAiCves(db, merged);
  const products = [...merged.values()].flatMap((threat) => threat?.products ?? []);
  await saveVendorNames(
    db,
    products.flatMap(({ vendor }) => vendor ?? []),
  );
  const gone = [...merged.keys()].filter((id) => !merged.get(id));
  if (gone.length > 0) await queryRows(db, 'DELETE FROM intel.threats WHERE id = ANY($1)', [gone]);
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
