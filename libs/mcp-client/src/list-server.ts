import {
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { type Offer, showable } from '#agent-analysis';
import { Budget, type Limits, ListingFailed } from './limits.js';
import { type Launch, ProcessTransport } from './process-transport.js';
import { readOffer } from './read-offer.js';
import { checkSendable, type Remote, remoteTransport } from './remote.js';
import { withoutSecrets } from './secrets.js';

export interface Listing {
  transport: 'stdio' | 'http' | 'sse';
  offer: Offer;
}

/** `legacy` is the handshake that most clients use. `auto` also reaches servers that have dropped it. */
type Way = [
  transport: Listing['transport'],
  mode: 'legacy' | 'auto',
  open: (budget: Budget) => Transport,
];

const GOODBYE_MS = 1000;

async function hangUp(transport: Transport, budget: Budget): Promise<void> {
  if (transport instanceof StreamableHTTPClientTransport && !budget.signal.aborted) {
    const timer = setTimeout(() => void transport.close(), GOODBYE_MS);
    await transport.terminateSession().catch(() => undefined);
    clearTimeout(timer);
  }
  await transport.close();
}

/** Gives the error of a handshake that failed, after which another way may still work. */
async function attempt([kind, mode, open]: Way, budget: Budget): Promise<Listing | Error> {
  // It declares no capability, so a server can ask it for no roots, sampling or input.
  const client = new Client({ name: 'bartizan', version: '1' }, { versionNegotiation: { mode } });
  const transport = open(budget);
  try {
    const connecting = client.connect(transport, {
      signal: budget.signal,
      timeout: budget.limits.timeoutMs,
    });
    const refusal = await budget.race(connecting.catch((error: Error) => error));
    return refusal ?? { transport: kind, offer: await budget.race(readOffer(client, budget)) };
  } finally {
    await hangUp(transport, budget);
  }
}

/** A server's error may quote the credential that it was sent. */
function failureOf(error: unknown, budget: Budget, secrets: string[]): ListingFailed {
  if (budget.signal.aborted) return budget.signal.reason as ListingFailed;
  if (error instanceof ListingFailed) return error;
  if (error instanceof SdkHttpError) {
    return new ListingFailed(`It answered HTTP ${error.status}, and not as an MCP server.`);
  }
  const said = showable(withoutSecrets((error as Error).message, secrets), 200);
  return new ListingFailed(
    error instanceof ProtocolError
      ? `It answered with an error: "${said}"`
      : `It does not answer as an MCP server: "${said}"`,
  );
}

async function list(ways: Way[], limits: Limits, secrets: string[]): Promise<Listing> {
  const budget = new Budget(limits);
  try {
    let first: Error | undefined;
    for (const way of ways) {
      const outcome = await attempt(way, budget);
      if (!(outcome instanceof Error)) return outcome;
      first ??= outcome;
      if (budget.signal.aborted) break;
    }
    throw first ?? new Error('There is no way to connect.');
  } catch (error) {
    throw failureOf(error, budget, secrets);
  } finally {
    budget.close();
  }
}

/** Starts the command, lists what it offers, and ends it with all that it has started. */
export function listLocal(launch: Launch, limits: Limits): Promise<Listing> {
  const open = (budget: Budget): Transport => new ProcessTransport(launch, budget);
  return list(
    [
      ['stdio', 'legacy', open],
      ['stdio', 'auto', open],
    ],
    limits,
    Object.values(launch.env),
  );
}

export async function listRemote(remote: Remote, limits: Limits): Promise<Listing> {
  checkSendable(remote);
  const way = (kind: 'http' | 'sse', mode: Way[1]): Way => [
    kind,
    mode,
    (budget) => remoteTransport(kind, remote, budget),
  ];
  const [http, sse] = [[way('http', 'legacy'), way('http', 'auto')], [way('sse', 'legacy')]];
  const secrets = Object.values(remote.headers).flatMap((value) => value.split(' '));
  return list(remote.isSse ? [...sse, ...http] : [...http, ...sse], limits, secrets);
}
