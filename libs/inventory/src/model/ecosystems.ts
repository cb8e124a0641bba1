// How each ecosystem spells its own name and those of its packages.

/** OSV's names. The first spelling of each is its type in package URLs. */
const SPELLINGS = new Map(
  Object.entries({
    PyPI: ['pypi', 'pip', 'python'],
    npm: ['npm', 'node', 'nodejs', 'yarn'],
    Go: ['golang', 'go'],
    'crates.io': ['cargo', 'crates.io', 'crates', 'rust'],
    Maven: ['maven', 'gradle', 'java'],
    RubyGems: ['gem', 'rubygems', 'ruby'],
    NuGet: ['nuget'],
    Packagist: ['composer', 'packagist'],
    Hex: ['hex'],
    Pub: ['pub'],
  }),
);

export const ECOSYSTEMS = [...SPELLINGS.keys()];

const OSV_NAMES = new Map(
  [...SPELLINGS].flatMap(([name, spellings]) => spellings.map((one) => [one, name] as const)),
);

/** OSV may add a repository after a colon, as in `Packagist:https://packages.drupal.org/8`. */
export function knownEcosystem(spelling: string): string | undefined {
  return OSV_NAMES.get(spelling.trim().toLowerCase().replace(/:.*/s, ''));
}

export function purlTypeOf(ecosystem: string): string {
  return SPELLINGS.get(ecosystem)?.[0] ?? ecosystem.toLowerCase();
}

const lowerCase = (name: string): string => name.toLowerCase();

const NAME_RULES = new Map<string | undefined, (name: string) => string>([
  // PEP 503. Extras, as in "langchain[all]", are no part of the name.
  [
    'PyPI',
    (name) =>
      lowerCase(
        name
          .replace(/\[.*/s, '')
          .trim()
          .replace(/[-_.]+/g, '-'),
      ),
  ],
  ['crates.io', (name) => lowerCase(name.replaceAll('_', '-'))],
  // A package URL has a slash between the group and the artifact.
  ['Maven', (name) => name.replace('/', ':')],
  // Package URLs put module paths in lower case, and some tools call the standard library `std`.
  ['Go', (name) => (name === 'std' ? 'stdlib' : lowerCase(name))],
  ['NuGet', lowerCase],
  ['Packagist', lowerCase],
]);

const storable = (text: string): string => text.replaceAll('\0', '').toWellFormed().trim();

export function ecosystemKey(ecosystem: string): string {
  return `@${knownEcosystem(ecosystem) ?? lowerCase(storable(ecosystem))}`;
}

/** The same for every spelling of one package. */
export function packageKey(ecosystem: string, name: string): string {
  const rule = NAME_RULES.get(knownEcosystem(ecosystem));
  return `${ecosystemKey(ecosystem)} ${rule?.(storable(name)) ?? storable(name)}`;
}
