// The phases that bring the intelligence up to date.
import {
  expireIndicators,
  listSources,
  settleImport,
  type SourceView,
  syncDueFeeds,
} from '#contracts';
import { countOf, type Phase } from './phase.js';

/** A first load of NVD takes far longer. It goes on, and the reports are made from what is there. */
const WAIT_FOR_FEEDS_SECONDS = 60;

/** A team's own files are no feeds. The starter set stands in for them until one has records. */
function staleAmong(sources: SourceView[]): string[] {
  const held = sources.filter(({ records }) => records > 0);
  const feeds = held.filter(({ status }) => status !== 'imported');
  const counted = feeds.length > 0 ? feeds : held.filter(({ id }) => id === 'starter');
  return counted.filter(({ stale }) => stale).map(({ id }) => id);
}

export const syncFeeds: Phase = {
  name: 'sync_feeds',
  async run({ bus, results }) {
    const outcomes = await bus.send(syncDueFeeds, { waitSeconds: WAIT_FOR_FEEDS_SECONDS });
    const { data } = await bus.send(listSources, null);
    const stale = staleAmong(data.items);
    await results.put('staleFeeds', { '': stale });
    return {
      due: outcomes.length,
      synced: countOf(outcomes, ({ outcome }) => outcome === 'synced'),
      failed: countOf(outcomes, ({ outcome }) => outcome === 'failed'),
      changes: outcomes.reduce((sum, { changes }) => sum + changes, 0),
      stale: stale.length,
    };
  },
};

export const expire: Phase = {
  name: 'expire_indicators',
  run: async ({ bus }) => ({ ...(await bus.send(expireIndicators, null)) }),
};

export const rescore: Phase = {
  name: 'rescore',
  run: ({ bus }) => bus.send(settleImport, null),
};
