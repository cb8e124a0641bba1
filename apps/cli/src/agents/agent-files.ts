// Adds the checks of what steers coding agents to what the code scan has found in those files.
import { posix } from 'node:path';
import {
  BadConfig,
  checkEnvironment,
  checkInstructions,
  checkScript,
  checkServer,
  checkSettings,
  type ConfigFile,
  isObject,
  type McpServer,
  namesServers,
  parseConfigText,
  readServers,
  sendsData,
} from '#agent-analysis';
import { type FileAnalysis, type Finding, MAX_CODE_BYTES } from '#code-analysis';
import { readText } from '../checking/read.js';
import { serverFinding, type Source, steeringFinding } from './findings.js';
import type { AgentFileKind } from './names.js';
import { adviceOn } from './package-flaws.js';

/** The variables that Claude Code's settings give every command. */
function inEnvironment({ value, lineOf }: ConfigFile, source: Source): Finding[] {
  const env = isObject(value) && isObject(value.env) && !('command' in value) ? value.env : {};
  return Object.entries(env).flatMap(([name, setting]) =>
    checkEnvironment([[name, String(setting)]]).map((issue) =>
      serverFinding(issue, source, lineOf(['env', name])),
    ),
  );
}

async function withSettings(
  file: FileAnalysis,
  text: string,
  source: Source,
  advisories?: string,
): Promise<FileAnalysis> {
  const config = parseConfigText(text);
  // An editor's settings need not name any server.
  const servers: McpServer[] = namesServers(config.value)
    ? readServers(config.value, () => [])
    : [];
  const { advised, gaps = [] } = advisories ? await adviceOn(servers, advisories) : {};
  const own = [
    ...servers.flatMap((server) =>
      checkServer(server, advised).map((issue) =>
        serverFinding(issue, source, config.lineOf(server.keys)),
      ),
    ),
    ...inEnvironment(config, source),
    ...checkSettings(config, text).map((one) => steeringFinding(one, source)),
  ];
  const exposed = servers.filter(({ keys }) =>
    own.some(({ category, line }) => category === 'secrets' && line === config.lineOf(keys)),
  );
  // A server's secret is reported once, at the server.
  const isRepeat = ({ line }: Finding): boolean =>
    exposed.some(({ keys }) => line >= config.lineOf(keys) && line <= config.lastLineOf(keys));
  const others = file.findings.filter((finding) => !isRepeat(finding));
  const status = gaps.length > 0 ? 'failed' : 'complete';
  return { ...file, kind: 'configuration', status, notes: gaps, findings: [...own, ...others] };
}

interface Context {
  advisories?: string;
  /** The folders in which a script sends data out. */
  senders: Set<string>;
}

async function checked(
  file: FileAnalysis,
  kind: AgentFileKind,
  { advisories, senders }: Context,
): Promise<FileAnalysis> {
  const text = await readText(file.path, MAX_CODE_BYTES);
  const source = { path: file.path, lines: text.split(/\r\n?|\n/) };
  if (kind === 'settings') {
    return withSettings(file, text, source, advisories).catch((error: unknown) => {
      if (!(error instanceof BadConfig)) throw error;
      const notes = [`${error.field || 'The file'} ${error.message}.`];
      return { ...file, kind: 'configuration', status: 'failed', notes };
    });
  }
  const found =
    kind === 'script'
      ? checkScript(text, senders.has(posix.dirname(file.path)))
      : checkInstructions(text);
  return {
    ...file,
    // A script stays what it was, as these checks are no analysis of its code.
    kind: kind === 'instructions' ? 'configuration' : file.kind,
    findings: [...found.map((one) => steeringFinding(one, source)), ...file.findings],
  };
}

/** One stray zero byte makes a file binary to the scan, and an agent would still read it. */
const isReadable = ({ kind, status }: FileAnalysis, as: AgentFileKind): boolean =>
  status !== 'failed' && kind !== 'oversized' && (kind !== 'binary' || as === 'instructions');

async function foldersThatSend(scripts: FileAnalysis[]): Promise<Set<string>> {
  const folders = new Set<string>();
  for (const { path } of scripts) {
    if (sendsData(await readText(path, MAX_CODE_BYTES))) folders.add(posix.dirname(path));
  }
  return folders;
}

export async function checkAgentFiles(
  files: FileAnalysis[],
  kindOf: (path: string) => AgentFileKind | undefined,
  advisories?: string,
): Promise<FileAnalysis[]> {
  const scripts = files.filter(
    (file) => kindOf(file.path) === 'script' && isReadable(file, 'script'),
  );
  const context = { advisories, senders: await foldersThatSend(scripts) };
  const all: FileAnalysis[] = [];
  for (const file of files) {
    const kind = kindOf(file.path);
    all.push(kind && isReadable(file, kind) ? await checked(file, kind, context) : file);
  }
  return all;
}
