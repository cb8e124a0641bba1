import { z } from 'zod';
import { parseTime, type TaxiiQuery } from '#contracts';
import { Time } from '../../records/claim.js';
import { isUuid } from '../../records/observable.js';
import { IndicatorFilter } from '../indicators/indicator-filter.js';

/** All that a TAXII request selects by, so that a cursor works without the filters. */
export const TaxiiSelection = z.object({
  after: Time.optional(),
  ids: z.array(z.uuid()).optional(),
  versions: z.array(Time).optional(),
  indicatorsOnly: z.boolean().optional(),
});
export type TaxiiSelection = z.infer<typeof TaxiiSelection>;

export function selectionOf(query: TaxiiQuery): TaxiiSelection {
  const excludes = (given: string[] | undefined, ours: string): boolean =>
    given !== undefined && !given.includes(ours);
  if (
    excludes(query['match[type]'], 'indicator') ||
    excludes(query['match[spec_version]'], '2.1')
  ) {
    return { ids: [] };
  }
  const versions = query['match[version]'];
  const anyVersion = versions?.some((version) => ['first', 'last', 'all'].includes(version));
  return {
    after: query.added_after,
    indicatorsOnly: excludes(query['match[type]'], 'identity') || query['match[id]'] !== undefined,
    ids: query['match[id]']?.map((id) => id.replace(/^indicator--/, '')).filter(isUuid),
    versions: anyVersion ? undefined : versions?.flatMap((version) => parseTime(version) ?? []),
  };
}

export function taxiiFilter({ after, ids, versions }: TaxiiSelection): IndicatorFilter {
  const filter = new IndicatorFilter();
  if (after) filter.where(`changed_at > ${filter.value(after)}`);
  if (ids) filter.where(`id = ANY(${filter.value(ids)})`);
  if (versions) filter.where(`changed_at = ANY(${filter.value(versions)})`);
  return filter;
}
