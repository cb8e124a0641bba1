import type { EntityManager } from 'typeorm';
import type { MappedTechnique, Technique } from '#contracts';
import { groupBy } from '#inventory';
import type { Found } from '../../records/document.js';
import { documentsByKey, documentsOfType } from '../../store/queries/documents.js';

export async function techniquesById(
  db: EntityManager,
  ids: string[],
): Promise<Map<string, Technique>> {
  const found = [...(await documentsByKey(db, 'technique', ids)).values()].flat();
  return new Map(found.map(({ id, body }) => [id, body]));
}

/** CTID's mappings, for each CVE that has any. */
export async function mappedTechniques(db: EntityManager): Promise<Map<string, MappedTechnique[]>> {
  const all = await documentsOfType(db, 'mapping');
  const byCve = groupBy(all, ({ body }) => body.cve);
  const ids = all.map(({ body }) => body.technique);
  const attack = await techniquesById(db, ids);
  return new Map([...byCve].map(([cveId, mappings]) => [cveId, byTechnique(mappings, attack)]));
}

function byTechnique(
  mappings: Found<'mapping'>[],
  attack: Map<string, Technique>,
): MappedTechnique[] {
  const mapped = new Map<string, MappedTechnique>();
  for (const { technique: id, name, role, comment } of mappings.map(({ body }) => body)) {
    const before = mapped.get(id);
    mapped.set(id, {
      id,
      name: attack.get(id)?.name ?? name,
      roles: [...(before?.roles ?? []), role],
      comment: before?.comment ?? comment ?? null,
      attack: attack.get(id) ?? null,
    });
  }
  return [...mapped.values()];
}
