import type { ThreatDetail } from '#contracts';
import { FLAW_ADVICE, type FlawAdvice } from './by-flaw.js';
import { PRODUCT_ADVICE, type ProductAdvice } from './by-product.js';

/** How to see what brings a package in, by OSV's names of ecosystems. */
const WHY_COMMANDS = new Map(
  Object.entries({
    PyPI: 'pipdeptree --reverse',
    npm: 'npm explain',
    Go: 'go mod why -m',
    'crates.io': 'cargo tree --invert',
    Maven: 'mvn dependency:tree',
    RubyGems: 'gem dependency --reverse-dependencies',
    Packagist: 'composer why',
    NuGet: 'dotnet nuget why',
  }),
);

export function packageAdvice({ packages, malware }: ThreatDetail): ProductAdvice {
  const command = WHY_COMMANDS.get(packages[0]?.ecosystem ?? '');
  const why = command ? ` \`${command}\` shows what brings it in.` : '';
  return {
    ...PRODUCT_ADVICE.library,
    find: `run \`bartizan audit\` on each repository and SBOM, as it is often a transitive dependency.${why}`,
    meanwhile: malware
      ? 'Block the release in your package proxy, and clear it from caches and container images.'
      : 'Update the lockfile, then rebuild and redeploy, starting with what faces the internet. A running process keeps the old code.',
    ...(malware && {
      logs: 'install logs, and process and network events from servers, build runners and laptops',
      isolate: 'Isolate each machine and build runner that installed it.',
      rebuild:
        'Rebuild each from a clean image. Removing the package does not remove what it has installed.',
    }),
  };
}

export const MALWARE_ADVICE: FlawAdvice = {
  ...FLAW_ADVICE.unknown,
  gives: 'run code on, and take the secrets of, every machine that installed it',
  harden:
    'Install only from lockfiles with hashes, and hold back releases that are a few days old or less.',
  signs: [
    'Connections to unknown hosts from an install, a build or the application.',
    'Cloud keys, tokens or SSH keys of those machines in use from elsewhere.',
    'New services, scheduled jobs or pods that nobody deployed.',
  ],
  afterwards: 'Rotate every secret that those machines could read.',
};
