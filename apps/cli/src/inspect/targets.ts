// Turns the command's argument into the servers to inspect.
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import {
  BadConfig,
  inspectUrl,
  type McpServer,
  namesServers,
  parseConfigText,
  readServers,
} from '#agent-analysis';
import { readToolList } from '#contracts';
import { UserError } from '../checking/exit.js';
import { slashed } from '../checking/files.js';
import { readText } from '../checking/read.js';
import { type ClientFile, findClientFiles } from './client-files.js';
import type { InspectOptions } from './options.js';

export interface Target {
  server: McpServer;
  /** Its name in a lock. */
  key: string;
  file?: ClientFile;
  line?: number;
}

export interface Targets {
  targets: Target[];
  /** For each file that could not be read, why. */
  problems: string[];
}

/** Claude Code keeps its history in the same file as its servers. */
const MAX_FILE_BYTES = 32 * 2 ** 20;

function readTools(listed: unknown, field: string): McpServer['tools'] {
  const { tools, problem } = readToolList(listed);
  if (problem) throw new BadConfig(field, problem);
  return tools;
}

async function targetsIn(file: ClientFile, keyPrefix: string): Promise<Target[]> {
  try {
    const config = parseConfigText(await readText(file.path, MAX_FILE_BYTES));
    // An editor's settings need not name any server.
    const servers = namesServers(config.value) ? readServers(config.value, readTools) : [];
    return servers.map((server) => ({
      server,
      key: keyPrefix + (server.keys.join('.') || 'server'),
      file,
      line: config.lineOf(server.keys),
    }));
  } catch (error) {
    const { message, field } = error as BadConfig;
    const cause = error instanceof BadConfig ? `${field || 'It'} ${message}.` : message;
    throw new UserError(`${file.path} cannot be read. ${cause}`);
  }
}

async function onThisComputer(): Promise<Targets> {
  const found: Targets = { targets: [], problems: [] };
  for (const file of findClientFiles()) {
    const place = file.isUsers
      ? `~/${slashed(homedir(), file.path)}`
      : slashed(resolve(), file.path);
    await targetsIn(file, `${place}#`).then(
      (targets) => found.targets.push(...targets),
      ({ message }: UserError) => found.problems.push(message),
    );
  }
  if (found.targets.length + found.problems.length > 0) return found;
  throw new UserError('No client file here names an MCP server. Give a URL or a file.');
}

function atUrl(url: string, headers: InspectOptions['header']): Target {
  if (!URL.canParse(url)) throw new UserError('That URL is not valid.');
  const server = { keys: [], url, command: [], env: [], headers, tools: [] };
  return { server, key: inspectUrl(url).masked };
}

export async function readTargets(
  given: string | undefined,
  options: InspectOptions,
): Promise<Targets> {
  if (given && /^https?:\/\//i.test(given))
    return { targets: [atUrl(given, options.header)], problems: [] };
  if (options.header.length > 0) {
    throw new UserError('--header needs a URL, as a file may name servers that must not get it.');
  }
  if (given === undefined) return onThisComputer();
  if (given !== '-' && statSync(given, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new UserError(
      `${inspectUrl(given).masked} is neither a file nor an http or https URL. ` +
        "Name a client's configuration, such as .mcp.json, or run `bartizan scan` on a folder.",
    );
  }
  const targets = await targetsIn({ client: given, path: given, isUsers: false }, '');
  if (targets.length === 0) throw new UserError(`${given} names no MCP server.`);
  return { targets, problems: [] };
}
