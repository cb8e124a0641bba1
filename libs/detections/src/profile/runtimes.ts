/** What runs the packages of an ecosystem. */
export interface Runtime {
  name: string;
  /** Process names. Empty for compiled languages, whose programs have names of their own. */
  windows: string;
  unix: string;
  /** The web shell that its servers would run, if they run pages from disk at all. */
  webShell?: string;
}

const PYTHONS = Array.from({ length: 8 }, (_, at) => `python3.${8 + at}`).join(' ');

/** By OSV's names. */
export const RUNTIMES = new Map<string, Runtime>([
  [
    'PyPI',
    {
      name: 'Python',
      windows: 'python pythonw',
      unix: `python python3 ${PYTHONS} gunicorn uvicorn uwsgi`,
    },
  ],
  ['npm', { name: 'Node', windows: 'node', unix: 'node nodejs bun' }],
  [
    'Maven',
    {
      name: 'Java',
      windows: 'java javaw tomcat8 tomcat9 tomcat10',
      unix: 'java',
      webShell: 'jsp-web-shell',
    },
  ],
  ['RubyGems', { name: 'Ruby', windows: 'ruby', unix: 'ruby puma unicorn' }],
  [
    'Packagist',
    {
      name: 'PHP',
      windows: 'php php-cgi httpd',
      unix: 'php php-fpm php-cgi httpd apache2',
      webShell: 'php-web-shell',
    },
  ],
  ['NuGet', { name: 'dotnet', windows: 'w3wp dotnet', unix: 'dotnet', webShell: 'aspx-web-shell' }],
  ['Go', { name: 'Go', windows: '', unix: '' }],
  ['crates.io', { name: 'Rust', windows: '', unix: '' }],
]);
