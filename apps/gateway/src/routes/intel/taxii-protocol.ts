import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { ErrorBody } from '#contracts';

export const TAXII_TYPE = 'application/taxii+json;version=2.1';

const isTaxii = ({ url }: FastifyRequest): boolean => /^\/taxii2($|[/?])/.test(url);

/** A client of TAXII 2.0 would misread every reply. */
function accepts({ headers }: FastifyRequest): boolean {
  return (headers.accept ?? '*/*')
    .replaceAll(/[ "]/g, '')
    .split(',')
    .some((type) =>
      /^(\*\/\*|application\/(\*|json|taxii\+json))(;(?!version=(?!2\.1))[^;]*)*$/i.test(type),
    );
}

/** Gives every reply under /taxii2/ the exact media type, and errors TAXII's fields beside ours. */
export function speakTaxii(fastify: FastifyInstance): void {
  fastify.addHook('preHandler', (request, reply, done) => {
    if (!isTaxii(request) || accepts(request)) return done();
    const message = `This server speaks ${TAXII_TYPE}.`;
    void reply
      .status(406)
      .send({ success: false, code: 'VALIDATION_ERROR', message, request_id: request.id });
  });
  fastify.addHook('onSend', (request, reply, payload, done) => {
    if (!isTaxii(request)) return done(null, payload);
    void reply.header('content-type', TAXII_TYPE);
    done(
      null,
      reply.statusCode >= 400 && typeof payload === 'string' ? taxiiError(payload, reply) : payload,
    );
  });
}

function taxiiError(payload: string, reply: FastifyReply): string {
  // Some clients send their password only when they are asked for it in this way.
  if (reply.statusCode === 401)
    void reply.header('www-authenticate', 'Basic realm="TAXII", Bearer');
  const body = JSON.parse(payload) as ErrorBody;
  const { message: title, code: error_code, request_id: error_id } = body;
  return JSON.stringify({
    title,
    error_code,
    error_id,
    http_status: String(reply.statusCode),
    ...body,
  });
}
