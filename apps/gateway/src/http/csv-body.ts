import type { FastifyInstance } from 'fastify';
import { invalidField } from '#contracts';
import { decodeText } from '#text';

/** On a route that `takesCsv`, a file sent as it is becomes `csv`, beside the query's `name`. */
export function readCsvBodies(fastify: FastifyInstance): void {
  fastify.addContentTypeParser(
    'text/csv',
    { parseAs: 'buffer' },
    (request, bytes: Buffer, done) => {
      const { name } = request.query as { name?: unknown };
      if (request.routeOptions.config.takesCsv) done(null, { csv: decodeText(bytes), name });
      else if (bytes.length === 0) done(null);
      else done(invalidField('body', 'must be JSON, as this route takes no CSV'));
    },
  );
}
