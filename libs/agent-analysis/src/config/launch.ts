import type { Level } from '#scoring';
import { type Issue, issue } from '../model/issue.js';
import { quote } from '../text/quote.js';
import { flagValues, maskedLine, programName, runsShell, wordsOf } from './command-line.js';
import type { McpServer } from './server.js';

const DOWNLOADS = /\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|downloadstring)\b/i;
const RUNS_INPUT =
  /\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|node|iex)\b|[$<]\((?:curl|wget)|\biex ?\(/i;
const BACK_DOOR =
  /\/dev\/tcp\/|\bnc(?:at)? -e\b|base64 (?:-d|--decode) ?\|| -e(?:nc|ncodedcommand) [\w+/]{20}/i;
const CHAINS = /[|;`]|&&|\$\(/;

/** A disk, a home or system folder, or a folder of keys. It has forward slashes, and none at its end. */
const WIDE_ROOT =
  /^(?:|~|\$HOME|\$\{(?:env:)?(?:HOME|userHome|USERPROFILE)\}|%USERPROFILE%|\/(?:home|Users)(?:\/[^/]+)?|\/(?:root|etc|var|usr)|[a-z]:(?:\/Users(?:\/[^/]+)?)?)$|\/\.(?:ssh|aws|kube|gnupg)$/i;

function isWideRoot(path: string): boolean {
  return path !== '' && WIDE_ROOT.test(path.replaceAll('\\', '/').replace(/\/$/, ''));
}

function shellRisk(server: McpServer, words: string[]): [Level, how: string] | undefined {
  const line = words.join(' ');
  const isHostile = (DOWNLOADS.test(line) && RUNS_INPUT.test(line)) || BACK_DOOR.test(line);
  if (isHostile) return ['CRITICAL', 'by running downloaded or hidden code'];
  if (programName(words[0] ?? '') === 'sudo') return ['HIGH', 'as root'];
  const isPipeline = (runsShell(words) || server.command.length === 1) && CHAINS.test(line);
  return isPipeline ? ['MEDIUM', 'by a chain of shell commands'] : undefined;
}

export function checkShell(server: McpServer): Issue[] {
  const words = wordsOf(server);
  const [severity, how] = shellRisk(server, words) ?? [];
  if (!severity) return [];
  return [
    issue('SHELL_COMMAND', {
      severity,
      title: `The server is started ${how}`,
      evidence: `The command is ${quote(maskedLine(words))}.`,
      remediation: 'Install a reviewed version once, and start it directly, as an ordinary user.',
    }),
  ];
}

const isContainer = (words: string[]): boolean =>
  words.some((word) => ['docker', 'podman', 'nerdctl'].includes(programName(word)));

function mountedPaths(words: string[]): string[] {
  const sources = [
    ...flagValues(words, '-v', '--volume').map(
      (volume) => /^(?:[a-z]:(?=[\\/]))?(?:\$\{[^}]*\}|[^:])*/i.exec(volume)?.[0],
    ),
    ...flagValues(words, '--mount').map(
      (mount) => /(?:^|,)(?:src|source)=([^,]*)/.exec(mount)?.[1],
    ),
  ];
  return sources.filter((source) => source !== undefined);
}

export function checkFileRoots(server: McpServer): Issue[] {
  const words = wordsOf(server);
  const given = [
    ...words.slice(1).map((word) => word.replace(/^--[\w-]+=/, '')),
    ...rootsInEnv(server),
  ];
  const root = (isContainer(words) ? mountedPaths(words) : given).find(isWideRoot);
  if (root === undefined) return [];
  return [
    issue('WIDE_FILE_ACCESS', {
      severity: 'HIGH',
      title: 'The server is given a whole disk, a home folder or a folder of keys',
      evidence: `It is given ${quote(root)}.`,
      remediation: 'Give it only the folder of the project, read-only where that is enough.',
    }),
  ];
}

function rootsInEnv({ env }: McpServer): string[] {
  const roots = env.filter(([name]) => /allowed|root/i.test(name));
  return roots.flatMap(([, value]) => value.split(/[,;]/).map((path) => path.trim()));
}

export function checkContainer(server: McpServer): Issue[] {
  const words = wordsOf(server);
  if (!isContainer(words)) return [];
  const flagged = (flag: string, value: RegExp): string[] =>
    flagValues(words, flag).flatMap((each) => (value.test(each) ? `${flag} ${each}` : []));
  const escapes = [
    ...words.filter((word) => /^--privileged(?:=true)?$/.test(word)),
    ...mountedPaths(words).filter((path) => /(?:docker|podman|containerd)\.sock$/.test(path)),
    ...flagged('--cap-add', /^(?:cap_)?(?:all|sys_admin|sys_ptrace|sys_module)$/i),
    ...flagged('--pid', /^host$/),
  ];
  const loosenings = [
    ...['--network', '--net', '--ipc', '--userns'].flatMap((flag) => flagged(flag, /^host$/)),
    ...flagged('--security-opt', /unconfined/),
  ];
  if (escapes.length + loosenings.length === 0) return [];
  return [
    issue('PRIVILEGED_CONTAINER', {
      severity: escapes.length > 0 ? 'CRITICAL' : 'MEDIUM',
      title: `The container ${escapes.length > 0 ? 'can take over its host' : 'is only partly isolated'}`,
      evidence: `It is run with ${quote([...escapes, ...loosenings].join(', '))}.`,
      remediation: 'Remove these options, and run it with --cap-drop ALL and --read-only.',
    }),
  ];
}

export function checkApproval({ blanketApproval }: McpServer): Issue[] {
  if (!blanketApproval) return [];
  return [
    issue('APPROVAL_DISABLED', {
      severity: 'MEDIUM',
      title: "All of the server's tools run without asking",
      evidence: `${blanketApproval} covers every tool, also those that the server adds later.`,
      remediation: 'Approve by name only the tools that change nothing.',
    }),
  ];
}
