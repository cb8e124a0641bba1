// How much of a project a scan has read, so that what it has not read is never shown as clean.
import type { FileAnalysis, FileKind } from './finding.js';

/** Programming languages with no front end. Their files are searched for secrets only. */
const OTHER_LANGUAGES = {
  Apex: 'apex cls',
  'ASP.NET Web Forms': 'ascx ashx aspx',
  Astro: 'astro',
  C: 'c h',
  'C++': 'cc cpp cxx hh hpp',
  Clojure: 'clj cljc cljs',
  COBOL: 'cbl cob',
  CoffeeScript: 'coffee',
  ColdFusion: 'cfc cfm',
  Crystal: 'cr',
  Dart: 'dart',
  Elixir: 'ex exs',
  Erlang: 'erl',
  'F#': 'fs fsx',
  FreeMarker: 'ftl ftlh',
  Groovy: 'groovy',
  Haskell: 'hs',
  Julia: 'jl',
  Kotlin: 'kt',
  Lua: 'lua',
  Nim: 'nim',
  'Objective-C': 'm mm',
  OCaml: 'ml',
  Perl: 'pl pm',
  PowerShell: 'ps1 psm1',
  R: 'r',
  Scala: 'scala',
  Shell: 'bash sh zsh',
  Solidity: 'sol',
  Swift: 'swift',
  'Visual Basic': 'asp vb vbs',
  Velocity: 'vm',
  Zig: 'zig',
};

const BY_EXTENSION = new Map<string, string>(
  Object.entries(OTHER_LANGUAGES).flatMap(([name, extensions]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, name] as const),
  ),
);

/** Fluent's translations have the extension of FreeMarker's templates. */
const TRANSLATION = /(^|\/)(locales?|l10n|i18n)\/.*\.ftl$/;

function otherLanguageOf(path: string): string | undefined {
  const extension = path.slice(path.lastIndexOf('.')).toLowerCase();
  return TRANSLATION.test(path) ? undefined : BY_EXTENSION.get(extension);
}

/** Numbers of files. Those of `other_languages` are not counted in `text`. */
export interface Coverage extends Record<FileKind, number> {
  other_languages: Record<string, number>;
  /** Those whose analysis failed, of whatever kind. */
  failed: number;
  /** Routes, not files: those of which it could not be told whether they ask for a sign-in. */
  unchecked_routes: number;
}

export function coverageOf(files: FileAnalysis[]): Coverage {
  const kinds = {
    code: 0,
    template: 0,
    configuration: 0,
    text: 0,
    test: 0,
    vendored: 0,
    binary: 0,
    oversized: 0,
    failed: 0,
  };
  const languages: Record<string, number> = {};
  for (const { path, kind, status, otherLanguage } of files) {
    const language = otherLanguage ?? otherLanguageOf(path);
    if (status === 'failed' && kind !== 'oversized') kinds.failed++;
    else if (kind === 'text' && language) languages[language] = (languages[language] ?? 0) + 1;
    else kinds[kind]++;
  }
  const routes = files.reduce((sum, { uncheckedRoutes = 0 }) => sum + uncheckedRoutes, 0);
  return { ...kinds, other_languages: languages, unchecked_routes: routes };
}

export const analysedIn = ({ code, template, configuration }: Coverage): number =>
  code + template + configuration;

export const unreadCodeIn = ({ other_languages }: Coverage): number =>
  Object.values(other_languages).reduce((sum, files) => sum + files, 0);

export const secretsOnlyIn = ({ text, test, vendored }: Coverage): number => text + test + vendored;

/** Such as `12 Kotlin, 1 Shell`, the most first. */
export function unreadLanguagesIn({ other_languages }: Coverage): string {
  return Object.entries(other_languages)
    .sort(([, a], [, b]) => b - a)
    .map(([language, files]) => `${files} ${language}`)
    .join(', ');
}
