// An advisory with no CVE is in no index of words, so it is found by its package's whole name.
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  decodeCursor,
  encodeCursor,
  type SearchQuery,
  type ThreatItem,
  type ThreatListReply,
} from '#contracts';
import { ECOSYSTEMS, isMalware, packageKey } from '#inventory';
import { queryRows } from '#platform';
import type { Found } from '../../records/document.js';
import { byPriority, ThreatId } from '../threats/threat-lists.js';

const MAX_ADVISORIES = 20;

const WITHOUT_CVE = `
  SELECT source, id, body FROM unnest($1::text[]) key, LATERAL (
    SELECT * FROM intel.documents WHERE keys @> ARRAY[key] OFFSET 0) found
  WHERE type = 'advisory' AND body->'cves'->>0 IS NULL ORDER BY body->>'published' DESC, id LIMIT 200`;

/** Malware first, and then the newest. */
export async function advisoriesOfPackage(db: EntityManager, name: string): Promise<string[]> {
  if (/\s/.test(name.trim())) return [];
  const keys = ECOSYSTEMS.map((ecosystem) => packageKey(ecosystem, name.toLowerCase()));
  const found = await queryRows<Found<'advisory'>>(db, WITHOUT_CVE, [keys]);
  const ids = [...found.filter(isMalware), ...found].map(({ id }) => id);
  return [...new Set(ids)].slice(0, MAX_ADVISORIES);
}

const rankOf = ({ priority_score, id }: ThreatItem): Parameters<typeof byPriority>[0] => ({
  score: priority_score ?? 0,
  id,
});

/** Puts those of the items that belong on this page into it. */
export function withItems(
  page: ThreatListReply,
  more: ThreatItem[],
  { cursor, limit }: SearchQuery,
): ThreatListReply {
  const after = decodeCursor(cursor, z.tuple([z.number(), ThreatId]));
  const later = more.filter(
    (one) => !after || byPriority({ score: after[0], id: after[1] }, rankOf(one)) < 0,
  );
  if (later.length === 0) return page;
  const all = [...page.data.items, ...later].sort((a, b) => byPriority(rankOf(a), rankOf(b)));
  const last = all.length > limit ? all[limit - 1] : undefined;
  const next_cursor = last ? encodeCursor([last.priority_score, last.id]) : null;
  return { ...page, data: { items: all.slice(0, limit), next_cursor } };
}
