import type { EntityManager } from 'typeorm';
import type { Alert, AlertReason } from '#contracts';
import { packageKey } from '#inventory';
import { mapInSlices } from '#platform';
import { packageCves, type WatchlistMatcher } from '../features/watchlists/watchlist-matcher.js';

import type { StoredWatchlist } from '../store/entities/watchlist.entity.js';
import { documentsByKey } from '../store/queries/documents.js';
import type { BatchChanges } from './batch-changes.js';
import type { ThreatChange } from './threat-changes.js';

/** The keys of the packages that these threats' advisories cover. */
export async function packagesOf(db: EntityManager, threats: ThreatChange[]): Promise<Set<string>> {
  const byCve = await documentsByKey(
    db,
    'advisory',
    threats.map(({ threat }) => threat.id),
  );
  const packages = [...byCve.values()].flat().flatMap(({ body }) => body.packages);
  return new Set(packages.map(({ ecosystem, name }) => packageKey(ecosystem, name)));
}

/** A list is hit by a threat that has just come to match it, and by one on it that escalates. */
export async function watchlistAlerts(
  db: EntityManager,
  { id, name, accountId }: StoredWatchlist,
  watch: WatchlistMatcher,
  { key, timestamp, source, threats }: BatchChanges,
  packages: Set<string>,
): Promise<Alert[]> {
  const touched = watch.packages.filter((one) => packages.has(packageKey(one.ecosystem, one.name)));
  const inPackages = await packageCves(db, touched);
  const isWatched = (reach: ThreatChange['reach']): boolean => watch.includes(reach);
  const alerts = await mapInSlices(
    threats,
    ({ threat, escalations, advisories, reach, reachBefore }): Alert | [] => {
      const [byProduct, byPackage] = [isWatched(reach), inPackages.has(threat.id)];
      const reasons: AlertReason[] = [
        ...(byProduct && !isWatched(reachBefore) ? (['new_match'] as const) : []),
        ...(byPackage ? advisories : []),
        ...(byProduct || byPackage ? escalations : []),
      ];
      if (reasons.length === 0) return [];
      // Several sources bring the same CVE, and it is new to a list only once.
      const isOnlyNew = reasons.every((reason) => reason.startsWith('new_'));
      const isFirst = reasons.includes('new_advisory') && reachBefore.tags.length === 0;
      const data = { watchlist: { id, name }, threat, reasons, source };
      return {
        key: `${isOnlyNew || isFirst ? 'new' : key} ${id} ${threat.id}`,
        accountId,
        event: { type: 'watchlist.hit', timestamp, data },
      };
    },
  );
  return alerts.flat();
}
