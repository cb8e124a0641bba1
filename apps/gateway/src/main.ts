import { listen, Platform, runProcess } from '#platform';
import { createGateway } from './create-gateway.js';

await runProcess('gateway', async ({ settings, log, lifetime }) => {
  const platform = lifetime.add(await Platform.open({ settings, log, name: 'bartizan-gateway' }));
  const gateway = lifetime.add(await createGateway(platform, { localServices: [] }));
  return { url: await listen(gateway.server, settings), drain: () => gateway.drain() };
});
