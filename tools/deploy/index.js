// Checks the ways of installing Bartizan, as far as that can be done with no cluster and no Docker
// engine. `npm run check:deploy -- chart alerts` runs only those. docs/kubernetes.md lists their needs.
import { main } from '#testing/servers/process.js';

const CHECKS = {
  chart: () => import('./chart.js'),
  alerts: () => import('./alerts.js'),
  pods: () => import('./pods.js'),
  image: () => import('./image.js'),
  package: () => import('./package.js'),
  gates: () => import('./gates.js'),
};

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
  const unknown = names.find((name) => !(name in CHECKS));
  if (unknown) throw new Error(`There is no check ${unknown}: ${Object.keys(CHECKS).join(', ')}`);
  for (const name of names) {
    const started = performance.now();
    const shown = await (await CHECKS[name]()).check();
    console.log(`ok ${name}: ${shown} (${Math.round((performance.now() - started) / 1000)} s)`);
  }
});
