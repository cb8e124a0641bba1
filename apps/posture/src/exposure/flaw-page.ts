import { type AccountThreats, encodeCursor, type ExposureItem, type Page } from '#contracts';
import { flawItem, watchedItem } from './exposure-views.js';
import type { OpenFlaws, Position } from './open-flaws.js';

const MAX_ASSETS_PER_ITEM = 50;
const MAX_ASSETS_PER_PAGE = 5000;

export function assetsPerItem(items: number): number {
  return Math.min(MAX_ASSETS_PER_ITEM, Math.floor(MAX_ASSETS_PER_PAGE / items));
}

/** Merges the flaws of components with those of watched products. Give it `limit + 1` of the latter. */
export async function flawPage(
  flaws: OpenFlaws,
  { watched, triage }: AccountThreats,
  {
    after,
    limit,
    withAssets = true,
  }: { after: Position | null; limit: number; withAssets?: boolean },
): Promise<Page<ExposureItem>> {
  const inAssets = new Set(await flaws.among(watched.map(({ id }) => id)));
  const merged = [
    ...(await flaws.page(after, limit + 1)).map((flaw) => ({
      id: flaw.id,
      score: flaw.priority,
      flaw,
      threat: null,
    })),
    ...watched.map((threat) => ({ id: threat.id, score: threat.score, flaw: null, threat })),
  ].sort((a, b) => b.score - a.score || (a.id === b.id ? 0 : a.id < b.id ? 1 : -1));
  // A watched threat that an asset has too is listed once. It still marks how far the page has come.
  const distinct = merged.filter(
    (one, at) => one.id !== merged[at - 1]?.id || one.score !== merged[at - 1]?.score,
  );
  const page = distinct.slice(0, limit);
  const ids = withAssets ? page.flatMap(({ flaw }) => flaw?.id ?? []) : [];
  const uses = new Map(
    (await flaws.usesOf(ids, assetsPerItem(limit))).map((one) => [one.key, one]),
  );
  const records = await flaws.recordsOf(ids);
  const rows = page.flatMap(({ id, flaw, threat }) => {
    if (flaw) return flawItem(flaw, uses.get(id) ?? { count: 0, uses: [] }, records, triage);
    return inAssets.has(id) ? [] : watchedItem(threat, triage);
  });
  const last = page.at(-1);
  return {
    rows,
    nextCursor: last && distinct.length > limit ? encodeCursor([last.score, last.id]) : null,
  };
}
