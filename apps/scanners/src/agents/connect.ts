import { type McpServer, showable, type Skipped } from '#agent-analysis';
import { ApiError, type Caller, invalidField, listServers } from '#contracts';
import type { Bus } from '#platform';

const MAX_SERVERS = 5;

interface Connected {
  servers: McpServer[];
  skipped: Skipped[];
}

const isReachable = ({ url = '' }: McpServer): boolean =>
  /^https?:\/\//i.test(url) && URL.canParse(url);

function unlisted({ name = 'The server' }: McpServer, why: string): Skipped {
  return {
    check: 'connect',
    reason: `${showable(name)} was not listed. ${why}`,
    leavesDoubt: true,
  };
}

/** Has posture list the remote servers, as it holds the proofs of control. No command is ever run. */
export async function connectTo(
  bus: Bus,
  caller: Caller,
  servers: McpServer[],
): Promise<Connected> {
  if (caller.kind !== 'account') throw new ApiError('FORBIDDEN', 'Only an account may connect.');
  const enabled = servers.filter(({ isDisabled }) => !isDisabled);
  const remote = enabled.filter(isReachable);
  if (remote.length > MAX_SERVERS) {
    throw invalidField(
      'mcp_config',
      `must have at most ${MAX_SERVERS} remote servers to connect to`,
    );
  }
  const listings = await bus.send(listServers, {
    accountId: caller.accountId,
    servers: remote.map(({ url = '', headers, isSse }) => ({
      url,
      headers: Object.fromEntries(headers),
      isSse,
    })),
  });
  const refusals = listings.flatMap((one) =>
    'failure' in one && one.isRefused ? one.failure : [],
  );
  if (refusals[0] && refusals.length === remote.length)
    throw new ApiError('FORBIDDEN', refusals[0]);
  const listingOf = (server: McpServer): (typeof listings)[number] =>
    listings[remote.indexOf(server)] ?? {
      failure: 'It has no http or https URL. Use `bartizan inspect --start` for a local command.',
    };
  return {
    servers: servers.map((server) => {
      const listing = listingOf(server);
      return 'offer' in listing ? { ...server, ...listing.offer, isListed: true } : server;
    }),
    skipped: enabled.flatMap((server) => {
      const listing = listingOf(server);
      return 'failure' in listing ? unlisted(server, listing.failure) : [];
    }),
  };
}
