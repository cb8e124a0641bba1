const SILENCE_MS = 30_000;
const MAX_BYTES = 2 ** 30;

/** Its message completes "They could not be loaded: ". */
export class Unavailable extends Error {}

export interface Download {
  body: AsyncIterable<Buffer>;
  etag?: string;
}

function isOffline(): boolean {
  return /^(1|true|yes|on)$/i.test(process.env.BARTIZAN_OFFLINE ?? '');
}

let client: Promise<(url: string, etag?: string) => Promise<Download | number>> | undefined;

/** Loaded when it is first needed, as a run with `--advisories` downloads nothing. */
async function newClient(): NonNullable<typeof client> {
  const { EnvHttpProxyAgent, interceptors, request } = await import('undici');
  const agent = new EnvHttpProxyAgent({
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
    maxResponseSize: MAX_BYTES,
  });
  const dispatcher = agent.compose(interceptors.redirect({ maxRedirections: 5 }));
  return async (url, etag) => {
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      headers: { 'user-agent': 'Bartizan', 'if-none-match': etag },
    });
    if (statusCode === 200) return { body, etag: headers.etag as string | undefined };
    await body.dump();
    return statusCode;
  };
}

/** Null if the file still has this ETag, or if it `mayBeGone` and is. */
export async function download(
  url: string,
  { etag, mayBeGone }: { etag?: string; mayBeGone?: boolean } = {},
): Promise<Download | null> {
  if (isOffline()) throw new Unavailable('BARTIZAN_OFFLINE is set');
  const reply = await (await (client ??= newClient()))(url, etag);
  if (typeof reply !== 'number') return reply;
  if ((reply === 304 && etag) || (reply === 404 && mayBeGone)) return null;
  throw new Unavailable(`${new URL(url).host} answered ${reply}`);
}
