// How each package ecosystem spells names and orders versions.
import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import { storableText } from '#contracts';

/** OSV's names, by the other spellings of package URLs, SBOMs and people. */
const OSV_NAMES = new Map(
  Object.entries({
    PyPI: ['pypi', 'pip', 'python'],
    npm: ['npm', 'node', 'nodejs', 'yarn'],
    Go: ['go', 'golang'],
    'crates.io': ['crates.io', 'crates', 'cargo', 'rust'],
    Maven: ['maven', 'gradle', 'java'],
    RubyGems: ['rubygems', 'gem', 'ruby'],
    NuGet: ['nuget'],
    Packagist: ['packagist', 'composer'],
    Hex: ['hex'],
    Pub: ['pub'],
  }).flatMap(([name, spellings]) => spellings.map((spelling) => [spelling, name] as const)),
);

export function ecosystemName(spelling: string): string {
  const plain = storableText(spelling).trim().toLowerCase();
  return OSV_NAMES.get(plain) ?? plain;
}

const NAME_RULES = new Map<string, (name: string) => string>([
  // PEP 503. Extras, as in "langchain[all]", are no part of the name.
  [
    'PyPI',
    (name) =>
      name
        .replace(/\s*\[.*$/s, '')
        .replace(/[-_.]+/g, '-')
        .toLowerCase(),
  ],
  ['crates.io', (name) => name.replaceAll('_', '-').toLowerCase()],
  // A package URL has a slash between the group and the artifact.
  ['Maven', (name) => name.replace('/', ':')],
  ['NuGet', (name) => name.toLowerCase()],
  ['Packagist', (name) => name.toLowerCase()],
]);

function packageName(ecosystem: string, name: string): string {
  const trimmed = storableText(name).trim();
  return NAME_RULES.get(ecosystemName(ecosystem))?.(trimmed) ?? trimmed;
}

export function ecosystemKey(ecosystem: string): string {
  return `@${ecosystemName(ecosystem)}`;
}

export function packageKey(ecosystem: string, name: string): string {
  return `${ecosystemKey(ecosystem)} ${packageName(ecosystem, name)}`;
}

export interface VersionScheme {
  /** The version in a form that `compare` takes, or null. */
  read(version: string): string | null;
  compare(a: string, b: string): number;
  /** The same for all spellings of one version that `read` gives. */
  key(version: string): string;
}

const PEP_440: VersionScheme = {
  read(version) {
    // A local label, as in torch 2.1.0+cpu, marks a build of the same release.
    const release = version
      .trim()
      .replace(/^={2,3}\s*/, '')
      .replace(/\+.*$/s, '');
    return pep440.valid(release);
  },
  compare: (a, b) => pep440.compare(a, b),
  key: (version) =>
    (pep440.clean(version) ?? version).replace(/^((?:\d+!)?[\d.]*?\d)(?:\.0)*(?![\d]|\.\d)/, '$1'),
};

const SEMVER: VersionScheme = {
  read: (version) => semver.clean(version),
  compare: (a, b) => semver.compare(a, b),
  key: (version) => version,
};

const SCHEMES = new Map([
  ['PyPI', PEP_440],
  ...['npm', 'Go', 'crates.io', 'Hex', 'Pub'].map((name) => [name, SEMVER] as const),
]);

/** Undefined where we cannot order versions. OSV lists each affected version for most of those. */
export function schemeOf(ecosystem: string): VersionScheme | undefined {
  return SCHEMES.get(ecosystemName(ecosystem));
}
