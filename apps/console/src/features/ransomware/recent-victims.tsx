import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { day } from '../../ui/format';
import { Notice } from '../../ui/states';
import type { Group } from './victim-charts';

export interface Dated {
  /** The newest claim of any group. */
  as_of: string | null;
}

const isOlderThan = (days: number, { as_of }: Dated): boolean =>
  Date.now() - Date.parse(as_of ?? '1970') > days * 86_400_000;

/** With no claim of anyone's in that time, a count of none would only show that the data is old. */
export const recentVictims = (group: Group & Dated): number | undefined =>
  isOlderThan(30, group) ? undefined : group.victims?.last_30_days;

export function OldClaimsNotice({ as_of }: Dated): ReactNode {
  if (!as_of || !isOlderThan(7, { as_of })) return null;
  return (
    <Notice tone="medium">
      Dated claims are loaded up to {day(as_of)}, so the charts and the last 30 days lack later
      ones. A tracker’s summary may give a newer total and last claim.{' '}
      <Link to="/feeds">See the feeds</Link>
    </Notice>
  );
}
