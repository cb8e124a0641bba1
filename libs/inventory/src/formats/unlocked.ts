// Files that declare dependencies and are not read. They are named, so that none passes as clean.
import { posix } from 'node:path';
import type { Remark } from '../model/package.js';

interface Manifest {
  files: RegExp;
  /** Absent where any such file has dependencies. */
  declares?: RegExp;
  /** The files that would cover it. */
  coveredBy: RegExp;
  remedy: string;
}

const NOT_READ = 'This format is not read. Give an SBOM of the project.';

const MANIFESTS: Manifest[] = [
  {
    files: /^(package\.json|bun\.lockb)$/,
    declares: /"(d|devD|optionalD)ependencies"\s*:\s*\{\s*"|^#!.* bun/,
    coveredBy: /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/,
    remedy: 'It has no lockfile in text form. `npm install --package-lock-only` writes one.',
  },
  {
    files: /^(pyproject\.toml|setup\.py|setup\.cfg|Pipfile|requirements\.in|environment\.ya?ml)$/,
    declares:
      /^dependencies *(= *\[\s*["'#]|:)|poetry\.dependencies\]|install_requires|^\[packages\]|^[\w.-]+(>=.*)?$/m,
    coveredBy: /\.txt$|^(Pipfile|poetry|uv|pdm|requirements.*)\.lock$|^pylock/,
    remedy: 'It has no lockfile. `uv lock` or `pip freeze` writes one.',
  },
  {
    files: /^Cargo\.toml$/,
    declares: /dependencies[\].]/,
    coveredBy: /^Cargo\.lock$/,
    remedy: 'It has no lockfile. `cargo generate-lockfile` writes one.',
  },
  {
    files: /^Gemfile$/,
    coveredBy: /^Gemfile\.lock$/,
    remedy: 'It has no lockfile. `bundle lock` writes one.',
  },
  {
    files: /^composer\.json$/,
    declares: /"require/,
    coveredBy: /^composer\.lock$/,
    remedy: 'It has no lockfile. `composer update --no-install` writes one.',
  },
  {
    files: /^build\.gradle(\.kts)?$/,
    declares: /\bdependencies\s*\{/,
    coveredBy: /\.lockfile$|^pom\.xml$/,
    remedy: "It has no lockfile. Turn on Gradle's dependency locking.",
  },
  {
    files: /\.[cf]sproj$/,
    declares: /<PackageReference/,
    coveredBy: /^packages\./,
    remedy: 'It has no lockfile. `dotnet restore --use-lock-file` writes one.',
  },
  {
    files:
      /^(mix\.lock|pubspec\.lock|Podfile\.lock|Package\.resolved|conan\.lock|renv\.lock|deno\.lock|conda-lock\.yml|pixi\.lock|paket\.lock|Gopkg\.lock|stack\.yaml\.lock|cabal\.project\.freeze)$/,
    coveredBy: /^$/,
    remedy: NOT_READ,
  },
];

const manifestAt = (path: string): Manifest | undefined =>
  MANIFESTS.find(({ files }) => files.test(posix.basename(path)));

export function isManifest(path: string): boolean {
  return manifestAt(path) !== undefined;
}

/** The manifests with no lockfile or SBOM in their folder or above, as a workspace's would be. */
export function unlockedManifests(
  manifests: string[],
  read: string[],
  textOf: (path: string) => string | null,
): Remark[] {
  const folderOf = (path: string): string =>
    posix.dirname(path).replace(/(^|\/)requirements$/, '') || '.';
  const isAbove = (folder: string, path: string): boolean =>
    !posix.relative(folder, path).startsWith('../');
  return manifests.flatMap((file) => {
    const { declares, coveredBy, remedy } = manifestAt(file) as Manifest;
    const covers = (path: string): boolean =>
      (coveredBy.test(posix.basename(path)) || /bom|cdx|spdx/i.test(posix.basename(path))) &&
      isAbove(folderOf(path), file);
    if (read.some(covers) || (declares && !declares.test(textOf(file) ?? ''))) return [];
    return { file, message: remedy };
  });
}
