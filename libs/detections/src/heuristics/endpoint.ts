// What follows an exploit on the host. These see the effect, whichever flaw was used.
import {
  defineHeuristic,
  runsOn,
  takesServer,
  type Condition,
  type Heuristic,
} from '../model/detection.js';
import type { Profile } from '../profile/profile.js';
import { type Runtime, RUNTIMES } from '../profile/runtimes.js';

const windows = (names: string): string[] => names.split(' ').map((name) => `\\${name}.exe`);
const unix = (names: string): string[] => names.split(' ').map((name) => `/${name}`);

const WINDOWS_TOOLS = windows(
  'cmd powershell pwsh wscript cscript mshta rundll32 regsvr32 certutil bitsadmin whoami curl msdt',
);
const UNIX_SHELLS = unix('sh bash dash zsh');
const WINDOWS_SERVERS = windows(
  'w3wp java tomcat8 tomcat9 tomcat10 httpd nginx php-cgi node sqlservr',
);
const UNIX_SERVERS = unix(
  'java httpd apache2 nginx php-fpm php-cgi node gunicorn uwsgi ruby postgres',
);

const raisesRights = ({ reach, flaw }: Profile): boolean =>
  reach === 'local' && flaw !== 'disclosure' && flaw !== 'denial_of_service';

export const ENDPOINT_HEURISTICS = [
  defineHeuristic({
    id: 'windows-server-starts-shell',
    title: 'A server process starts a shell or system tool on Windows',
    source: 'process',
    platform: 'windows',
    level: 'high',
    appliesTo: (profile) => takesServer(profile) && runsOn(profile, 'windows'),
    conditions: [
      { field: 'parent', test: 'endswith', values: WINDOWS_SERVERS },
      { field: 'image', test: 'endswith', values: WINDOWS_TOOLS },
    ],
    falseAlarms: ['Build servers and applications that run scripts as part of their work.'],
  }),

  defineHeuristic({
    id: 'linux-server-starts-shell',
    title: 'A server process starts a shell that downloads or explores on Linux',
    source: 'process',
    platform: 'linux',
    level: 'high',
    appliesTo: (profile) => takesServer(profile) && runsOn(profile, 'linux'),
    conditions: [
      { field: 'parent', test: 'endswith', values: UNIX_SERVERS },
      { field: 'image', test: 'endswith', values: UNIX_SHELLS },
      {
        field: 'commandLine',
        test: 'contains',
        values: [
          'curl ',
          'wget ',
          '/dev/tcp/',
          'base64 -d',
          'whoami',
          '/etc/passwd',
          'chmod +x',
          'nc -e',
        ],
      },
    ],
    falseAlarms: ['Health checks and build jobs that call curl or wget.'],
  }),

  defineHeuristic({
    id: 'server-writes-page',
    title: 'A server process writes a page that it can run',
    source: 'file',
    level: 'medium',
    appliesTo: takesServer,
    conditions: [
      { field: 'image', test: 'endswith', values: [...WINDOWS_SERVERS, ...UNIX_SERVERS] },
      {
        field: 'path',
        test: 'endswith',
        values: ['.aspx', '.ashx', '.asmx', '.jsp', '.jspx', '.php', '.phtml', '.cfm'],
      },
      {
        field: 'path',
        test: 'contains',
        values: ['/cache/', '\\cache\\', 'Temporary ASP.NET Files'],
        not: true,
      },
    ],
    falseAlarms: ['Deployments, and applications that update themselves or their plugins.'],
  }),

  defineHeuristic({
    id: 'browser-starts-shell',
    title: 'A browser starts a shell or script host',
    source: 'process',
    platform: 'windows',
    level: 'medium',
    appliesTo: (profile) =>
      profile.product === 'browser' && profile.runsCode && runsOn(profile, 'windows'),
    conditions: [
      {
        field: 'parent',
        test: 'endswith',
        values: windows('chrome msedge firefox iexplore plugin-container jp2launcher'),
      },
      {
        field: 'image',
        test: 'endswith',
        values: windows('cmd powershell pwsh wscript cscript mshta regsvr32'),
      },
      // This is how extensions start their helper programs.
      {
        field: 'commandLine',
        test: 'contains',
        values: ['-extension://', 'nativeMessaging'],
        not: true,
      },
    ],
    falseAlarms: ['A user who runs a downloaded script from the download list.'],
  }),

  defineHeuristic({
    id: 'document-starts-shell',
    title: 'A program that opens documents starts a shell or script host',
    source: 'process',
    platform: 'windows',
    level: 'high',
    appliesTo: (profile) =>
      (profile.product === 'document_reader' || (profile.byFile && profile.reach === 'user')) &&
      (profile.runsCode || profile.flaw === 'feature_bypass') &&
      profile.product !== 'mobile' &&
      runsOn(profile, 'windows'),
    conditions: [
      {
        field: 'parent',
        test: 'endswith',
        values: windows(
          'winword excel powerpnt outlook mspub eqnedt32 wordpad acrord32 acrobat winrar 7zfm',
        ),
      },
      { field: 'image', test: 'endswith', values: WINDOWS_TOOLS },
    ],
    falseAlarms: ['Macros and add-ins that the business relies on.', 'Printing, through rundll32.'],
  }),

  defineHeuristic({
    id: 'windows-system-shell',
    title: "A program in a user's folder starts a shell as SYSTEM",
    source: 'process',
    platform: 'windows',
    level: 'high',
    appliesTo: (profile) => raisesRights(profile) && profile.platform === 'windows',
    conditions: [
      { field: 'integrity', test: 'equals', values: ['System'] },
      { field: 'parent', test: 'contains', values: ['\\Users\\', '\\PerfLogs\\'] },
      { field: 'image', test: 'endswith', values: WINDOWS_TOOLS },
    ],
    falseAlarms: ["Installers that a management agent runs from a user's folder."],
  }),

  defineHeuristic({
    id: 'linux-root-shell',
    title: 'A program in a writable folder starts a shell as root',
    source: 'process',
    platform: 'linux',
    level: 'high',
    appliesTo: (profile) => raisesRights(profile) && profile.platform === 'linux',
    conditions: [
      { field: 'user', test: 'equals', values: ['root'] },
      {
        field: 'parent',
        test: 'startswith',
        values: ['/tmp/', '/var/tmp/', '/dev/shm/', '/home/'],
      },
      { field: 'image', test: 'endswith', values: UNIX_SHELLS },
    ],
    falseAlarms: ['Installers that an administrator unpacks and runs with sudo.'],
  }),
];

const SERVER_PROCESSES = new Set([...WINDOWS_SERVERS, ...UNIX_SERVERS]);

function watchesServers({ values }: Condition): boolean {
  return values.every((value) => SERVER_PROCESSES.has(value));
}

/** The heuristic with one runtime's processes in place of every server's, if that leaves any. */
function narrowed(heuristic: Heuristic, runtime: Runtime): Heuristic[] {
  if (!heuristic.conditions.some(watchesServers)) return [heuristic];
  if (!runtime.unix || (heuristic.source === 'file' && !runtime.webShell)) return [];
  const values = [
    ...(heuristic.platform === 'linux' ? [] : windows(runtime.windows)),
    ...(heuristic.platform === 'windows' ? [] : unix(runtime.unix)),
  ];
  return [
    {
      ...heuristic,
      id: `${heuristic.id}-${runtime.name.toLowerCase()}`,
      title: heuristic.title.replace('server', runtime.name),
      conditions: heuristic.conditions.map((one) =>
        watchesServers(one) ? { ...one, values } : one,
      ),
    },
  ];
}

/** Made once, as a bundle merges the CVEs that share a heuristic. */
export const ENDPOINT_HEURISTICS_BY_RUNTIME = new Map<Runtime | undefined, Heuristic[]>(
  [...RUNTIMES.values()].map((runtime) => [
    runtime,
    ENDPOINT_HEURISTICS.flatMap((one) => narrowed(one, runtime)),
  ]),
);
