export const LANGUAGES = ['js', 'ts', 'py', 'go', 'java', 'php', 'rb', 'cs', 'rs'] as const;
export type Language = (typeof LANGUAGES)[number];

const EXTENSIONS: Record<Language, string[]> = {
  js: ['js', 'jsx', 'mjs', 'cjs'],
  ts: ['ts', 'tsx', 'mts', 'cts'],
  py: ['py', 'pyw'],
  go: ['go'],
  java: ['java'],
  php: ['php', 'phtml'],
  rb: ['rb', 'rake', 'ru'],
  cs: ['cs', 'csx'],
  rs: ['rs'],
};

const BY_EXTENSION = new Map<string, Language>(
  LANGUAGES.flatMap((language) =>
    EXTENSIONS[language].map((end) => [`.${end}`, language] as const),
  ),
);

/** Other spellings of a language, in lower case. */
export const LANGUAGE_ALIASES: Record<string, Language> = {
  ...Object.fromEntries(BY_EXTENSION),
  ...Object.fromEntries([...BY_EXTENSION].map(([end, language]) => [end.slice(1), language])),
  javascript: 'js',
  ecmascript: 'js',
  node: 'js',
  nodejs: 'js',
  'node.js': 'js',
  typescript: 'ts',
  python: 'py',
  python2: 'py',
  python3: 'py',
  golang: 'go',
  ruby: 'rb',
  'c#': 'cs',
  csharp: 'cs',
  'c-sharp': 'cs',
  c_sharp: 'cs',
  rust: 'rs',
};

export function languageNamed(name: string): Language | undefined {
  const spelling = name.trim().toLowerCase();
  return Object.hasOwn(LANGUAGE_ALIASES, spelling) ? LANGUAGE_ALIASES[spelling] : undefined;
}

export function languageOfPath(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase());
}

const INTERPRETERS: [RegExp, Language][] = [
  [/\b(python|pypy|uv run)/, 'py'],
  [/\b(tsx|ts-node|deno)\b/, 'ts'],
  [/\b(node|nodejs|bun|zx)\b/, 'js'],
  [/\bj?ruby/, 'rb'],
  [/\bphp/, 'php'],
];

/** The language of a script, by the interpreter that its first line names. */
export function languageOfScript(text: string): Language | undefined {
  if (text.startsWith('<?php')) return 'php';
  const firstLine = /^#!.{0,200}/.exec(text)?.[0] ?? '';
  return INTERPRETERS.find(([name]) => name.test(firstLine))?.[1];
}

/** JavaScript and TypeScript import each other, and share their libraries. */
export const familyOf = (language: Language): Exclude<Language, 'ts'> =>
  language === 'ts' ? 'js' : language;
