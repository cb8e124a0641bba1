import { EnvHttpProxyAgent, fetch } from 'undici';
import { maskedLine, reachOf } from '#agent-analysis';
import {
  type Fetch,
  type Limits,
  type Listing,
  ListingFailed,
  listLocal,
  listRemote,
} from '#mcp-client';
import { plain } from '../checking/terminal.js';
import { commandWords, launchOf, workspaceOf } from './launch.js';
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

const SIZES = { maxBytes: 8 * 2 ** 20, maxItems: 5000 };

async function start(target: Target, limits: Limits): Promise<Listing> {
  const { server } = target;
  const launch = await launchOf(target);
  const names = Object.keys(launch.env).join(', ');
  const line = maskedLine(commandWords(server)) + (names && `, with ${names} set`);
  console.error(plain(`Starting ${server.name ?? 'the server'}: ${line}`));
  return listLocal(launch, limits);
}

async function call(target: Target, limits: Limits): Promise<Listing> {
  const { server, file } = target;
  const fill = (text: string): string => (file ? filledIn(text, workspaceOf(target)) : text);
  const url = fill(server.url ?? '');
  const headers = Object.fromEntries(server.headers.map(([name, value]) => [name, fill(value)]));
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new ListingFailed('Its URL is not an http or https one.');
  }
  const isLocal = reachOf(new URL(url)) === 'loopback';
  const dispatcher = new EnvHttpProxyAgent(isLocal ? { noProxy: '*' } : {});
  const send = ((address: string, init?: object) =>
    fetch(address, { ...init, dispatcher })) as unknown as Fetch;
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
  const { server } = target;
  if (server.isDisabled) return { ...target, status: 'disabled' };
  if (!server.url && server.command.length === 0) {
    if (server.tools.length > 0) return { ...target, status: 'given' };
    return { ...target, status: 'failed', reason: 'It has neither a command nor a URL.' };
  }
  const reason = options.start ? undefined : whyNotStarted(target);
  if (reason) return { ...target, status: 'not_started', reason };
  try {
    const limits = { ...SIZES, timeoutMs: options.timeout * 1000 };
    const { transport, offer } = await (server.url ? call : start)(target, limits);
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
