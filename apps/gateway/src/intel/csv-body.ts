import { isUtf8 } from 'node:buffer';
import type { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { invalidField } from '#contracts';

/** Fastify has one parser of a type for all routes, so ours looks at which route it is. */
const takingCsv = new Set<string | undefined>();

/** Spreadsheets save as UTF-8, UTF-16 or Windows-1252. */
function decode(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(marked ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252')).decode(bytes);
}

/** Lets a file be sent to these paths as it is. It becomes `csv`, beside the query's `name`. */
export function takeCsvAt({ httpAdapter }: HttpAdapterHost, ...paths: string[]): void {
  for (const path of paths) takingCsv.add(path);
  const fastify = httpAdapter.getInstance<FastifyInstance>();
  if (fastify.hasContentTypeParser('text/csv')) return;
  fastify.addContentTypeParser(
    'text/csv',
    { parseAs: 'buffer' },
    (request, bytes: Buffer, done) => {
      if (takingCsv.has(request.routeOptions.url)) {
        return done(null, { csv: decode(bytes), name: (request.query as { name?: unknown }).name });
      }
      done(
        bytes.length > 0 ? invalidField('body', 'must be JSON, as this route takes no CSV') : null,
      );
    },
  );
}
