// Files that declare dependencies and are not read for their versions.
import * as read from './declared.js';

export interface Manifest {
  /** Tested on the path, with forward slashes. */
  files: RegExp;
  /** OSV's name, or else the type of its package URLs. */
  ecosystem: string;
  /** It may throw, if the file is broken. */
  declared(text: string): read.Declared;
  remedy: string;
}

const NOT_READ = 'This format is not read. Give an SBOM of the project.';
const NO_NPM_LOCK =
  'It has no lockfile in text form. `npm install --package-lock-only` writes one.';
const NO_PYTHON_LOCK = 'It has no lockfile. `uv lock` or `pip freeze` writes one.';

export const unknown = (): read.Declared => ({ dependencies: [], isOpenEnded: true });

function manifest(
  name: RegExp,
  ecosystem: string,
  declared: Manifest['declared'] = unknown,
  remedy = NOT_READ,
): Manifest {
  return { files: new RegExp(`(^|/)(${name.source})$`), ecosystem, declared, remedy };
}

const noLock = (advice: string): string => `It has no lockfile. ${advice}`;

const MANIFESTS: Manifest[] = [
  manifest(/package\.json/, 'npm', read.packageJson, NO_NPM_LOCK),
  manifest(/bun\.lockb/, 'npm', unknown, NO_NPM_LOCK),
  manifest(/pyproject\.toml/, 'PyPI', read.pyproject, NO_PYTHON_LOCK),
  manifest(/setup\.py/, 'PyPI', read.setupPy, NO_PYTHON_LOCK),
  manifest(/setup\.cfg/, 'PyPI', read.setupCfg, NO_PYTHON_LOCK),
  manifest(/Pipfile/, 'PyPI', read.pipfile, NO_PYTHON_LOCK),
  manifest(
    /[^/]*requirements[^/]*\.in|requirements\/.+\.in/,
    'PyPI',
    read.requirementsInput,
    NO_PYTHON_LOCK,
  ),
  manifest(/environment\.ya?ml/, 'PyPI', read.condaEnvironment, NO_PYTHON_LOCK),
  manifest(
    /Cargo\.toml/,
    'crates.io',
    read.cargoToml,
    noLock('`cargo generate-lockfile` writes one.'),
  ),
  manifest(/Gemfile|gems\.rb/, 'RubyGems', read.gemfile, noLock('`bundle lock` writes one.')),
  manifest(
    /composer\.json/,
    'Packagist',
    read.composerJson,
    noLock('`composer update --no-install` writes one.'),
  ),
  manifest(
    /build\.gradle(\.kts)?/,
    'Maven',
    read.gradleBuild,
    noLock("Turn on Gradle's dependency locking."),
  ),
  manifest(
    /[^/]+\.(cs|fs|vb)proj/,
    'NuGet',
    read.dotnetProject,
    noLock('`dotnet restore --use-lock-file` writes one.'),
  ),
  manifest(/mix\.(lock|exs)|rebar\.lock/, 'Hex'),
  manifest(/pubspec\.(lock|yaml)/, 'Pub'),
  manifest(/Podfile(\.lock)?/, 'cocoapods'),
  manifest(/Package\.(resolved|swift)/, 'swift'),
  manifest(/conan\.lock|conanfile\.(txt|py)/, 'conan'),
  manifest(/renv\.lock/, 'cran'),
  manifest(/deno\.lock/, 'npm'),
  manifest(/conda-lock\.yml|pixi\.lock/, 'conda'),
  manifest(/paket\.lock/, 'NuGet'),
  manifest(/Gopkg\.lock/, 'Go'),
  manifest(/build\.sbt/, 'Maven'),
  manifest(/stack\.yaml\.lock|cabal\.project\.freeze/, 'hackage'),
];

export function manifestAt(path: string): Manifest | undefined {
  return MANIFESTS.find(({ files }) => files.test(path));
}

export function isManifest(path: string): boolean {
  return manifestAt(path) !== undefined;
}

/** Only an SBOM can stand for such a file. */
export function isUnreadFormat({ remedy }: Manifest): boolean {
  return remedy === NOT_READ;
}
