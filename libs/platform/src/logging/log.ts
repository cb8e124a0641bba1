import type { LoggerService } from '@nestjs/common';
import { type Logger, pino, stdTimeFunctions } from 'pino';
import type { Settings } from '../settings/settings.js';
import { currentContext } from './request-context.js';
import { standardError } from './standard-error.js';

type Fields = Record<string, unknown>;

/** Database errors carry the query's values as properties, so only these parts are logged. */
function describeError(error: unknown): Fields {
  // pg-boss reports a worker's error as a plain copy of it.
  if (!(error instanceof Error))
    return { message: String((error as Error | null)?.message ?? error) };
  const { code } = error as { code?: unknown };
  return { type: error.constructor.name, message: error.message, code, stack: error.stack };
}

function describeContext(): Fields {
  const { requestId, traceParent } = currentContext();
  return { request_id: requestId, trace_id: traceParent?.split('-')[1] };
}

/** JSON lines on standard error. An error goes in the field `err`. */
export class Log {
  constructor(private readonly logger: Logger) {}

  static open(settings: Settings): Log {
    const options = {
      // On a terminal, a line for every request would bury the banner.
      level: settings.values.BARTIZAN_LOG_LEVEL ?? (process.stderr.isTTY ? 'warn' : 'info'),
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level: string) => ({ level }) },
      serializers: { err: describeError },
      mixin: describeContext,
    };
    return new Log(pino(options, standardError()));
  }

  of(service: string): Log {
    return new Log(this.logger.child({ service }));
  }

  debug(message: string, fields: Fields = {}): void {
    this.logger.debug(fields, message);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  error(message: string, fields: Fields = {}): void {
    this.logger.error(fields, message);
  }

  forNest(): LoggerService {
    return {
      log: (message) => this.debug(String(message)),
      warn: (message) => this.warn(String(message)),
      // Nest logs an error that stops the start and then throws it, and the command reports it.
      error: (message) => this.debug(String(message)),
    };
  }
}
