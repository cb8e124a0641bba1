import type { EntityManager } from 'typeorm';
import { type Indicator, TLP_LEVELS } from '#contracts';
import { PRIVATE_SOURCE } from '../../records/source-catalogue.js';
import { tagsOn } from '../../store/queries/tags.js';

const uuidIn = ({ id }: Indicator): string => id.slice('indicator--'.length);

/** Adds what is the account's own. With no owner, they stay as all callers see them. */
export async function withOwnFields<View extends Indicator>(
  db: EntityManager,
  owner: string | null,
  views: View[],
): Promise<View[]> {
  if (!owner || views.length === 0) return views;
  const tags = await tagsOn(db, owner, views.map(uuidIn));
  return views.map((view) => ({
    ...view,
    private: view.sources.some(({ id }) => id === PRIVATE_SOURCE),
    custom_tags: tags.get(uuidIn(view)) ?? [],
  }));
}

/** One answer for a value that is both private and shared. It is active if either is. */
export function joinViews(
  own: Indicator | undefined,
  shared: Indicator | undefined,
): Indicator | undefined {
  if (!own || !shared) return own ?? shared;
  const both = [own, shared];
  return {
    ...(own.active || !shared.active ? own : shared),
    first_seen: own.first_seen < shared.first_seen ? own.first_seen : shared.first_seen,
    last_seen: own.last_seen > shared.last_seen ? own.last_seen : shared.last_seen,
    confidence: own.confidence ?? shared.confidence,
    tlp: TLP_LEVELS.findLast((level) => both.some(({ tlp }) => tlp === level)) ?? null,
    ports: [...new Set(both.flatMap(({ ports }) => ports))].sort((a, b) => a - b),
    tags: shared.tags,
    links: both.flatMap(({ links }) => links),
    sources: both.flatMap(({ sources }) => sources),
  };
}
