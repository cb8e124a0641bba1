// The phases that work on what accounts own.
import {
  DAY_MS,
  detectAbuse,
  matchWatchlists,
  scanAsset,
  type SurveyedAsset,
  type ExposedAccounts,
  findExposedAccounts,
} from '#contracts';
import { isEntitled } from '../../entitlements/entitlement.js';
import { addAsset, noAssets } from '../store/published.js';
import type { ResultKinds } from '../store/results.js';
import { allAssets, AssetWork } from './assets.js';
import type { Phase } from './phase.js';

/** Each takes up to half a minute. Assets that are left then count as not matched. */
const MAX_MATCHING_CALLS = 20;

export const matchExposure: Phase = {
  name: 'match_watchlists_and_components',
  async run({ bus, results }) {
    const selections = [...(await results.all('active')).values()];
    const active = new Set(selections.flatMap(({ cves }) => cves.map(({ id }) => id)));
    const watched = await bus.send(matchWatchlists, { ids: [...active] });
    let exposed: ExposedAccounts;
    let calls = 0;
    do exposed = await bus.send(findExposedAccounts, { ids: [...active] });
    while (exposed.hasMore && ++calls < MAX_MATCHING_CALLS);
    const { inAssets, unmatched } = exposed;
    const failures = Object.values(unmatched).flat().length;
    await results.put('watched', watched);
    await results.put('inAssets', inAssets);
    await results.put('unmatched', unmatched);
    return {
      watchlist_hits: Object.values(watched).flat().length,
      component_hits: Object.values(inAssets).flat().length,
      ...(failures > 0 && { failed_assets: failures }),
    };
  },
};

/** Scheduled runs are frequent, and each scan takes a place in the asset's history. */
function isDue({ last_scanned_at: scanned, updated_at: edited }: SurveyedAsset): boolean {
  return scanned === null || scanned < edited || Date.now() - Date.parse(scanned) > DAY_MS;
}

export const reassessAssets: Phase = {
  name: 'reassess_assets',
  async run({ bus, results, trigger }) {
    const entitled = new Map<string, boolean>();
    const work = new AssetWork(bus, ['posture']);
    let rescanned = 0;
    for await (const asset of allAssets(bus)) {
      const { account_id: accountId, asset_id: assetId } = asset;
      // Scanning an asset is a PRO feature, by whichever way it is started.
      if (!entitled.has(accountId))
        entitled.set(accountId, await isEntitled(bus, 'PRO', accountId));
      if (!entitled.get(accountId) || (trigger === 'schedule' && !isDue(asset))) continue;
      const scan = { accountId, assetId, trigger: 'schedule', visibility: 'live' } as const;
      if (await work.on(asset, () => bus.send(scanAsset, scan))) rescanned++;
    }

    const byAccount: Record<string, ResultKinds['assets']> = {};
    await results.put('unscanned', work.failed);
    for await (const asset of allAssets(bus)) {
      addAsset((byAccount[asset.account_id] ??= noAssets()), asset);
    }
    await results.put('assets', byAccount);
    return {
      assets: Object.values(byAccount).reduce((sum, own) => sum + own.assets.length, 0),
      rescanned,
      ...(work.failures > 0 && { failed_assets: work.failures }),
    };
  },
};

export const detectApiAbuse: Phase = {
  name: 'detect_api_abuse',
  async run({ bus, results }) {
    const anomalies = await bus.send(detectAbuse, null);
    await results.put('anomalies', { '': anomalies });
    return { anomalies: anomalies.length };
  },
};
