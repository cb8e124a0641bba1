// How a client would start a local server.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { type McpServer, showable, splitLine } from '#agent-analysis';
import { type Launch, ListingFailed } from '#mcp-client';
import { readText } from '../checking/read.js';
import type { Target } from './targets.js';
import { filledIn } from './variables.js';

const MAX_ENV_FILE_BYTES = 2 ** 20;

/** The project that a server belongs to. That of `.vscode/mcp.json` is the folder above. */
export function workspaceOf({ server: { keys }, file }: Target): string {
  const project = keys[0] === 'projects' && keys[1];
  if (project && existsSync(project)) return project;
  if (!file || file.isUsers) return resolve();
  const folder = dirname(resolve(file.path));
  return basename(folder).startsWith('.') ? dirname(folder) : folder;
}

/** Some clients take a whole line as the command. A program's path may have spaces too. */
export function commandWords({ command }: McpServer): string[] {
  const [line = '', ...rest] = command;
  return rest.length === 0 && !existsSync(line) ? splitLine(line) : command;
}

async function variablesIn(path: string): Promise<Record<string, string>> {
  const text = await readText(path, MAX_ENV_FILE_BYTES).catch(() => {
    throw new ListingFailed(`Its envFile, ${showable(path)}, cannot be read.`);
  });
  return parseEnv(text) as Record<string, string>;
}

export async function launchOf(target: Target): Promise<Launch> {
  const { env, envFile, cwd = '.' } = target.server;
  const workspace = workspaceOf(target);
  const fill = (text: string): string => filledIn(text, workspace);
  const [command = '', ...args] = commandWords(target.server).map(fill);
  return {
    command,
    args,
    env: {
      ...(envFile && (await variablesIn(resolve(workspace, fill(envFile))))),
      ...Object.fromEntries(env.map(([name, value]) => [name, fill(value)])),
    },
    cwd: resolve(workspace, fill(cwd)),
  };
}
