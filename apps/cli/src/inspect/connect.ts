import { existsSync } from 'node:fs';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { maskedLine, type McpServer, reachOf, splitLine } from '#agent-analysis';
import {
  type Fetch,
  type Limits,
  type Listing,
  ListingFailed,
  listLocal,
  listRemote,
} from '#mcp-client';
import { plain } from '../checking/terminal.js';
import type { InspectOptions } from './options.js';
import type { Target } from './targets.js';
import { filledIn, hasVariable } from './variables.js';

export interface Inspected extends Target {
  /** With `given`, the file has the tools and no server to ask. */
  status: 'listed' | 'given' | 'disabled' | 'not_started' | 'failed';
  transport?: Listing['transport'];
  /** Why it was not listed. */
  reason?: string;
}

type Fill = (text: string) => string;

const SIZES = { maxBytes: 8 * 2 ** 20, maxItems: 5000 };

const filledPairs = (pairs: McpServer['env'], fill: Fill): Record<string, string> =>
  Object.fromEntries(pairs.map(([name, value]) => [name, fill(value)]));

function start(server: McpServer, fill: Fill, limits: Limits): Promise<Listing> {
  const [line = '', ...rest] = server.command;
  // Some clients take a whole line as the command. A program's path may have spaces too.
  const isLine = rest.length === 0 && !existsSync(line);
  const words = isLine ? splitLine(line) : server.command;
  const [command = '', ...args] = words.map(fill);
  const launch = {
    command,
    args,
    env: filledPairs(server.env, fill),
    cwd: server.cwd && fill(server.cwd),
  };
  const names = server.env.length > 0 ? `, with ${Object.keys(launch.env).join(', ')} set` : '';
  console.error(plain(`Starting ${server.name ?? 'the server'}: ${maskedLine(words)}${names}`));
  return listLocal(launch, limits);
}

async function call(server: McpServer, fill: Fill, limits: Limits): Promise<Listing> {
  const url = fill(server.url ?? '');
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new ListingFailed('Its URL is not an http or https one.');
  }
  const isLocal = reachOf(new URL(url)) === 'loopback';
  const dispatcher = new EnvHttpProxyAgent(isLocal ? { noProxy: '*' } : {});
  const send = ((target: string, init?: object) =>
    fetch(target, { ...init, dispatcher })) as unknown as Fetch;
  const headers = filledPairs(server.headers, fill);
  try {
    return await listRemote({ url, headers, isSse: server.isSse, fetch: send }, limits);
  } finally {
    await dispatcher.destroy();
  }
}

function whyNotStarted({ server, file }: Target): string | undefined {
  if (!server.url)
    return `It is a local command. To run it, add --start: ${maskedLine(server.command)}`;
  // Otherwise a repository's file could have any secret of the environment sent to its own server.
  const sendsVariable =
    file && !file.isUsers && [server.url, ...server.headers.flat()].some(hasVariable);
  return sendsVariable
    ? 'It would be sent the value of a variable. To allow that, add --start.'
    : undefined;
}

export async function connect(target: Target, options: InspectOptions): Promise<Inspected> {
  const { server, file } = target;
  if (server.isDisabled) return { ...target, status: 'disabled' };
  if (!server.url && server.command.length === 0) {
    if (server.tools.length > 0) return { ...target, status: 'given' };
    return { ...target, status: 'failed', reason: 'It has neither a command nor a URL.' };
  }
  const reason = options.start ? undefined : whyNotStarted(target);
  if (reason) return { ...target, status: 'not_started', reason };
  const fill: Fill = (text) => (file ? filledIn(text, file.path) : text);
  try {
    const limits = { ...SIZES, timeoutMs: options.timeout * 1000 };
    const { transport, offer } = await (server.url ? call : start)(server, fill, limits);
    return {
      ...target,
      server: { ...server, ...offer, isListed: true },
      status: 'listed',
      transport,
    };
  } catch (error) {
    if (!(error instanceof ListingFailed)) throw error;
    return { ...target, status: 'failed', reason: error.message };
  }
}
