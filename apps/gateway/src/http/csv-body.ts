import { isUtf8 } from 'node:buffer';
import type { FastifyInstance } from 'fastify';
import { invalidField } from '#contracts';

/** Spreadsheets save as UTF-8, UTF-16 or Windows-1252. */
function decode(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(marked ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252')).decode(bytes);
}

/** On a route that `takesCsv`, a file sent as it is becomes `csv`, beside the query's `name`. */
export function readCsvBodies(fastify: FastifyInstance): void {
  fastify.addContentTypeParser(
    'text/csv',
    { parseAs: 'buffer' },
    (request, bytes: Buffer, done) => {
      const { name } = request.query as { name?: unknown };
      if (request.routeOptions.config.takesCsv) done(null, { csv: decode(bytes), name });
      else if (bytes.length === 0) done(null);
      else done(invalidField('body', 'must be JSON, as this route takes no CSV'));
    },
  );
}
