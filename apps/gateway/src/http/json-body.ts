import type { FastifyInstance } from 'fastify';
import { invalidField } from '#contracts';
import { decodeText } from '#text';

/** Passing a deeper value on to a service could overflow the stack. */
const MAX_DEPTH = 64;

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the body, which may hold a password.
    throw invalidField('body', 'is not valid JSON');
  }
}

function parseBody(bytes: Buffer): unknown {
  const text = decodeText(bytes);
  if (text.trim() === '') return undefined;
  const body = parseJson(text);
  if (isTooDeep(body, 1)) throw invalidField('body', `is nested over ${MAX_DEPTH} levels deep`);
  return body;
}

/** A body is read as JSON whatever its content type, because `curl -d` calls it a form. */
export function readBodiesAsJson(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes: Buffer, done) => {
    let body: unknown;
    try {
      body = parseBody(bytes);
    } catch (error) {
      return done(error as Error);
    }
    done(null, body);
  });
}
