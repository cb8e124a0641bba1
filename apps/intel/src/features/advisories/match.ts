import type { EntityManager } from 'typeorm';
import { chunksOf, type Component } from '#contracts';
import { ecosystemKey, type Match, NO_ADVISORIES, packageKey, PackageMatcher } from '#inventory';
import { inAdaptiveBatches, inSlices, mapInSlices, queryRows } from '#platform';
import type { Found } from '../../records/document.js';

import { addTo } from '../../records/field-readers.js';

const PACKAGES_PER_QUERY = 256;
const ADVISORIES_PER_QUERY = 40;

type Ref = Omit<Found<'advisory'>, 'body'>;

// Key by key, because for a long list of keys the planner would read the whole table.
const REFS = `
  SELECT key, source, id FROM unnest($1::text[]) key, LATERAL (
    SELECT type, source, id FROM intel.documents WHERE keys @> ARRAY[key] OFFSET 0) found
  WHERE type = 'advisory' ORDER BY source, id`;

const BODIES = `
  SELECT source, id, body FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS wanted(source, id, place), LATERAL (
    SELECT body FROM intel.documents
    WHERE type = 'advisory' AND source = wanted.source AND id = wanted.id LIMIT 1) found
  WHERE body IS NOT NULL ORDER BY place`;

/**
 * Matches each component against the advisories published up to `until`, in milliseconds.
 * Components with the same result may share one object.
 */
export async function matchAdvisories(
  db: EntityManager,
  components: Component[],
  until = Infinity,
): Promise<Match[]> {
  const matches = components.map(() => NO_ADVISORIES);
  const byPackage = await indexesByPackage(db, components);
  for await (const keys of inAdaptiveBatches([...byPackage.keys()], PACKAGES_PER_QUERY)) {
    for await (const [key, found] of inSlices(advisoriesOf(db, keys))) {
      const indexes = byPackage.get(key) as number[];
      const visible = found.filter(({ body }) => Date.parse(body.published) <= until);
      const { ecosystem } = components[indexes[0] as number] as Component;
      const matcher = new PackageMatcher(ecosystem, key, visible);
      await mapInSlices(
        indexes,
        (at) => (matches[at] = matcher.match(components[at]?.version ?? null)),
      );
    }
  }
  return matches;
}

/** Without the packages of ecosystems that have no advisories. */
async function indexesByPackage(
  db: EntityManager,
  components: Component[],
): Promise<Map<string, number[]>> {
  const loaded = new Set<string>();
  const ecosystems = [...new Set(components.map(({ ecosystem }) => ecosystem))].map(ecosystemKey);
  const sql = `SELECT key FROM unnest($1::text[]) key, LATERAL (
    SELECT FROM intel.documents WHERE keys @> ARRAY[key] LIMIT 1) found`;
  for await (const some of inAdaptiveBatches([...new Set(ecosystems)], 16)) {
    for (const { key } of await queryRows<{ key: string }>(db, sql, [some])) loaded.add(key);
  }
  const byPackage = new Map<string, number[]>();
  await mapInSlices(components.entries(), ([at, { ecosystem, name }]) => {
    if (loaded.has(ecosystemKey(ecosystem))) addTo(byPackage, packageKey(ecosystem, name), at);
  });
  return byPackage;
}

/** A few at a time, as one package can have megabytes of them. */
async function* advisoriesOf(
  db: EntityManager,
  keys: string[],
): AsyncGenerator<[key: string, Found<'advisory'>[]]> {
  const refs = new Map<string, Ref[]>(keys.map((key) => [key, []]));
  for (const { key, ...ref } of await queryRows<Ref & { key: string }>(db, REFS, [keys]))
    addTo(refs, key, ref);
  for (const [key, own] of refs) {
    const found: Found<'advisory'>[] = [];
    for (const some of chunksOf(own, ADVISORIES_PER_QUERY)) {
      const columns = [some.map(({ source }) => source), some.map(({ id }) => id)];
      found.push(...(await queryRows<Found<'advisory'>>(db, BODIES, columns)));
    }
    yield [key, found];
  }
}
