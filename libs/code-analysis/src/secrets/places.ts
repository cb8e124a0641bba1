// What a file is for, by its path.

/** `data` is translations, lockfiles and others' code, where a name says nothing about a value. */
export type Place =
  | 'data'
  | 'test'
  | 'example'
  | 'documentation'
  | 'pipeline'
  | 'development'
  | 'deployment'
  | 'application';

const LOCALE =
  '(ar|bg|ca|cs|da|de|el|en|es|fa|fi|fr|he|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sk|sv|th|tr|uk|vi|zh)([_-][a-z]{2,4})?';

const PLACES: [Place, RegExp][] = [
  [
    'test',
    /(^|\/)(_*(tests?|specs?|mocks?|fixtures?|snapshots?)_*|testing|test(data|utils?)|(tests?|e2e|ci)[_-][\w-]+|[\w-]+[._-]tests?|[\w.]+\.(\w*tests|test)|e2e|cypress|playwright|database\/factories|cassettes|benchmarks?)\/(?!\.\.)|\/ci\/[^/]*values\.yaml$|(^|[/._-])(tests?|testing|spec|e2e|mocks?|fixtures?|stories|cy|cypress)\.[^/]+$|(^|\/)((smoke)?test_|conftest\.|phpunit\.|pytest\.|tox\.|(jest|vitest|playwright|cypress)\.)[^/]*$|\.(test|testing|snap|feature)$/i,
  ],
  ['test', /[a-z]Tests?\.(java|kt|cs|php|swift)$/],
  [
    'example',
    /(^|\/)([\w-]*[_-])?(examples?|samples?)\/|[/._-](example|sample|dist)s?(\.\w+){0,2}$|\.(template|tpl)s?(\.\w+){0,2}$|^(example|sample)[._-][^/]*$/i,
  ],
  [
    'data',
    new RegExp(
      `(^|/)(locales?|i18n|intl|l10n|langs?|languages|translations?|localization|vendor|third[_-]party|node_modules)/|(^|/|messages[._]|strings[._])${LOCALE}\\.(json|ya?ml|[jt]s|php|properties)$|/[a-z]{2}[_-][a-z]{2}\\.(json|ya?ml)$|(^|/)messages\\.properties$|\\.(po|pot|xlf|xliff|resx|arb|strings|ftl|lock|lockb|sum|map|svg|css|scss|less|min\\.js)$|[.-]lock\\.(json|ya?ml)$`,
      'i',
    ),
  ],
  [
    'documentation',
    /(^|\/)(([\w-]+-)?docs?|documentation|tutorials?)\/|\.(mdx?|rst|adoc|1)$|(^|\/)(readme|changelog|how-?to|openapi|swagger)[^/]*$/i,
  ],
  [
    'pipeline',
    /(^|\/)(\.(github|gitea|forgejo|circleci|ci)\/|\.(travis|gitlab-ci|woodpecker|drone)\.yml$)/,
  ],
  [
    'development',
    /(^|\/)(\.devcontainer|\.ddev|\.vscode|dev|development)\/|(^|[/._-])(dev|develop|development|local|ci|debug)(\.[\w.]+)?$|(^|\/)((docker-)?compose\.override\.ya?ml|launchSettings\.json|Makefile|Taskfile\.ya?ml|Vagrantfile)$/i,
  ],
  [
    'development',
    /(Demo|Dummy|Fake|Testing)(Data|Account|User|Seed)\w*\.\w+$|(demo|dummy|fake)[_-](data|account|user)[\w-]*\.\w+$/,
  ],
  [
    'deployment',
    /(^|\/)((docker-)?compose\.ya?ml$|(scripts?|tools|extras?|hack|contrib)\/)|\.rake$/,
  ],
];

export function placeOf(path: string): Place {
  // Below these come the names of Java packages, such as `com/example`.
  const own = path.slice(-400).replace(/(src\/main\/(?:java|kotlin|scala))\/.*\//, '$1/');
  return PLACES.find(([, pattern]) => pattern.test(own))?.[0] ?? 'application';
}
