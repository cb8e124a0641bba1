import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { open } from '../../access/access.js';
import { CONSOLE_POLICY } from '../../http/browser-policy.js';

/** dist/console, as seen from this file once it is built. */
const FOLDER = join(import.meta.dirname, '../../../../../console');

const NEVER_A_VIEW = /^\/+(api|taxii2|health|metrics|docs|static)([/?]|$)/i;

/** The one page behind every view. It names the current scripts, so it is never reused unchecked. */
export async function consolePage(reply: FastifyReply): Promise<Buffer> {
  const page = await readFile(join(FOLDER, 'index.html'));
  void reply
    .type('text/html; charset=utf-8')
    .header('cache-control', 'no-cache')
    .header('content-security-policy', CONSOLE_POLICY);
  return page;
}

/** A browser that opens an address which is no route. Programs do not ask for HTML, and get a 404. */
function opensView({ is404, method, url, headers }: FastifyRequest): boolean {
  if (!is404 || (method !== 'GET' && method !== 'HEAD')) return false;
  return Boolean(headers.accept?.includes('text/html')) && !NEVER_A_VIEW.test(url);
}

/** Must come before the gate, which refuses whatever is no route. */
export async function serveConsole(fastify: FastifyInstance): Promise<void> {
  fastify.addHook('onRequest', (request, reply, done) => {
    if (opensView(request)) consolePage(reply).then((page) => reply.send(page), done);
    else done();
  });

  await fastify.register(fastifyStatic, {
    root: join(FOLDER, 'static'),
    serve: false,
    preCompressed: true,
    // Each name holds a hash of the content.
    immutable: true,
    maxAge: '365d',
    suppressWarning: true,
  });
  fastify.get<{ Params: { file: string } }>(
    '/static/:file(^[\\w-]+\\.\\w+$)',
    { config: { access: open } },
    ({ params }, reply) => reply.header('vary', 'accept-encoding').sendFile(params.file),
  );
}
