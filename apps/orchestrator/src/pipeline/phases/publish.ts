import { type AccountPosture, joinEstates, noAssets, NO_INTELLIGENCE } from '../store/published.js';
import { forEachAudience, type Phase, type PhaseContext } from './phase.js';

/** Gathers the results into one record for each class of reader, and one for each account. */
export const publish: Phase = {
  name: 'publish_reports',
  async run(context) {
    const { results } = context;
    const staleFeeds = (await results.get('staleFeeds')) ?? [];
    await forEachAudience(context, async ({ visibility }) => {
      const intelligence = {
        ...NO_INTELLIGENCE,
        ...(await results.get('active', visibility)),
        staleFeeds,
        techniques: (await results.get('techniques', visibility)) ?? {},
        groups: (await results.get('groups', visibility)) ?? {},
        controls: (await results.get('controls', visibility)) ?? [],
      };
      await results.put('intelligence', { [visibility]: intelligence });
      return {};
    });
    return { accounts: await publishEstates(context) };
  },
};

async function publishEstates({ results }: PhaseContext): Promise<number> {
  const [assets, watched, inAssets] = [
    await results.all('assets'),
    await results.all('watched'),
    await results.all('inAssets'),
  ];
  const failures = [await results.all('unmatched'), await results.all('unscanned')];
  const anomalies = (await results.get('anomalies')) ?? [];
  const accounts = new Set([
    ...assets.keys(),
    ...watched.keys(),
    ...anomalies.flatMap(({ account_id }) => account_id ?? []),
  ]);
  const estateOf = (id: string): AccountPosture => ({
    ...(assets.get(id) ?? noAssets()),
    watched: watched.get(id) ?? [],
    inAssets: inAssets.get(id) ?? [],
    failedAssets: new Set(failures.flatMap((failed) => failed.get(id) ?? [])).size,
    anomalies: anomalies.filter(({ account_id }) => account_id === id),
  });
  const estates = Object.fromEntries([...accounts].map((id) => [id, estateOf(id)]));
  await results.put('estate', {
    ...estates,
    '': { ...joinEstates(Object.values(estates)), anomalies },
  });
  return accounts.size;
}
