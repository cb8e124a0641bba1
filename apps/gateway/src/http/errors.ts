import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ApiError, ERROR_STATUS, type ErrorBody, internalError, invalidField } from '#contracts';
import type { Log } from '#platform';

export function errorBody({ code, message, details }: ApiError, requestId: string): ErrorBody {
  const { errors, updatedAt } = details;
  return { success: false, code, message, request_id: requestId, errors, updated_at: updatedAt };
}

export function sendError(reply: FastifyReply, error: ApiError): void {
  const { retryAfterSeconds } = error.details;
  if (retryAfterSeconds) void reply.header('retry-after', retryAfterSeconds);
  if (error.code === 'AUTH_REQUIRED') void reply.header('www-authenticate', 'Bearer');
  void reply
    .status(ERROR_STATUS[error.code])
    .header('x-request-id', reply.request.id)
    .type('application/json; charset=utf-8')
    .send(errorBody(error, reply.request.id));
}

/** Fastify and Nest refuse some requests themselves. Those get the same body as our refusals. */
export function fromFramework(error: unknown, reply: FastifyReply): ApiError | null {
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : (error as { statusCode?: number } | null)?.statusCode;
  if (status === 404 || status === 414) return new ApiError('NOT_FOUND', 'No such resource.');
  if (status === 413) {
    const limit = reply.request.routeOptions.bodyLimit;
    return new ApiError('PAYLOAD_TOO_LARGE', `The body is over this route's ${limit} bytes.`);
  }
  return status && status < 500 ? invalidField('request', 'is malformed') : null;
}

@Catch()
export class ErrorFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const known = error instanceof ApiError ? error : fromFramework(error, reply);
    if (!known) this.log.error('A request failed', { err: error, request_id: reply.request.id });
    sendError(reply, known ?? internalError());
  }
}
