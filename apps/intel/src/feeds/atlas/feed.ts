import { DAY_MS } from '#contracts';
import type { Feed } from '../common/feed.js';
import { atlasYaml } from './format.js';

export const atlas: Feed = {
  id: 'atlas',
  url: 'https://raw.githubusercontent.com/mitre-atlas/atlas-data/main/dist/v6/ATLAS-latest.yaml',
  everyMs: DAY_MS,
  formats: [atlasYaml],

  async sync(run) {
    // ATLAS-latest.yaml is a symbolic link, and GitHub serves the name of the file that it leads to.
    const isLink = new URL(run.url).pathname.endsWith('-latest.yaml');
    const target = isLink && /^ATLAS-[\w.]+\.yaml$/.exec((await run.text(run.url)).trim())?.[0];
    await run.loadIfChanged(target ? new URL(target, run.url).href : run.url);
  },
};
