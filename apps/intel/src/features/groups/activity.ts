import { DAY_MS, type RansomwareGroup } from '#contracts';
import type { VictimClaim } from '../../records/document-bodies.js';

export type SourcedClaim = VictimClaim & { source: string };

type Tally = { name: string; victims: number }[];

export type Activity = Pick<
  RansomwareGroup,
  'victims' | 'victim_sectors' | 'victim_countries' | 'activity'
>;

/** What a tracker states of a group's whole history, of which we may hold only the last weeks. */
export interface StatedTotals {
  victims?: number;
  firstSeen?: string;
  lastSeen?: string;
}

/** Trackers read the same leak sites, so their counts are not added up: the highest is taken. */
function tally(claims: SourcedClaim[], nameOf: (claim: SourcedClaim) => string | undefined): Tally {
  const counts = new Map<string, number>();
  const highest = new Map<string, number>();
  for (const claim of claims) {
    const name = nameOf(claim);
    if (name === undefined) continue;
    const count = (counts.get(`${claim.source} ${name}`) ?? 0) + 1;
    counts.set(`${claim.source} ${name}`, count);
    highest.set(name, Math.max(highest.get(name) ?? 0, count));
  }
  return [...highest]
    .map(([name, victims]) => ({ name, victims }))
    .sort((a, b) => b.victims - a.victims || a.name.localeCompare(b.name));
}

export function activityOf(claims: SourcedClaim[], stated: StatedTotals[]): Activity {
  const activity = tally(claims, ({ discovered }) => discovered.slice(0, 7))
    .map(({ name, victims }) => ({ month: name, victims }))
    .sort((a, b) => a.month.localeCompare(b.month));
  const since = new Date(Date.now() - 30 * DAY_MS).toISOString();
  const [recent] = tally(claims, ({ discovered }) => (discovered > since ? 'recent' : undefined));
  const counted = activity.reduce((sum, { victims }) => sum + victims, 0);
  const total = Math.max(counted, ...stated.map(({ victims = 0 }) => victims));
  const times = [
    ...claims.map(({ discovered }) => discovered),
    ...stated.flatMap(({ firstSeen, lastSeen }) => [firstSeen ?? [], lastSeen ?? []].flat()),
  ].sort();
  const seen = { first_seen: times[0] ?? null, last_seen: times.at(-1) ?? null };
  return {
    victims: total > 0 ? { total, last_30_days: recent?.victims ?? 0, ...seen } : null,
    victim_sectors: tally(claims, ({ sector }) => sector),
    victim_countries: tally(claims, ({ country }) => country),
    activity,
  };
}
