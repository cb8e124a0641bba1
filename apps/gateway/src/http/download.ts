import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { currentContext, withRequestContext } from '#platform';

/** Makes a browser save the reply, and never show or run it. */
export function asDownload(reply: FastifyReply, name: string, type: string): void {
  const plain = name.replace(/[^\w .-]/g, '_');
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  void reply.headers({
    'content-type': type,
    'content-disposition': `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`,
    'content-security-policy': "default-src 'none'; sandbox",
  });
}

/**
 * Makes each part only once the one before has been sent. A failure of the first can still be
 * answered. A later one breaks the connection, so that it is not mistaken for the end.
 */
export async function streamOf(parts: AsyncIterator<string | Uint8Array, void>): Promise<Readable> {
  // Later parts are read from socket callbacks, which lose the request context.
  const context = currentContext();
  const first = await parts.next();
  async function* all(): AsyncGenerator<string | Uint8Array, void> {
    for (let part = first; !part.done; part = await withRequestContext(context, () => parts.next()))
      yield part.value;
  }
  return Readable.from(all(), { objectMode: false });
}
