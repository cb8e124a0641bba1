import { knownEcosystem } from '../model/ecosystems.js';
import { composer } from './composer.js';
import { maven } from './maven.js';
import { nuget } from './nuget.js';
import { pep440 } from './pep440.js';
import { rubygems } from './rubygems.js';
import type { VersionScheme } from './scheme.js';
import { go, semver } from './semver.js';

const SCHEMES = new Map<string | undefined, VersionScheme>([
  ['PyPI', pep440],
  ['npm', semver],
  ['Go', go],
  ['crates.io', semver],
  ['Maven', maven],
  ['RubyGems', rubygems],
  ['NuGet', nuget],
  ['Packagist', composer],
  ['Hex', semver],
  ['Pub', semver],
]);

/** Undefined where we cannot order versions. OSV lists each affected version for most of those. */
export function schemeOf(ecosystem: string): VersionScheme | undefined {
  return SCHEMES.get(knownEcosystem(ecosystem));
}

/** Null if either is no version of this ecosystem. */
export function compareVersions(ecosystem: string, a: string, b: string): number | null {
  const scheme = schemeOf(ecosystem);
  const [first, second] = [scheme?.parse(a), scheme?.parse(b)];
  return scheme && first && second ? scheme.compare(first, second) : null;
}
