import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { lastValueFrom, type Observable, of } from 'rxjs';
import {
  type AccountCaller,
  ApiError,
  type AuditAuthor,
  type AuditedAction,
  beginAudit,
  ERROR_STATUS,
  finishAudit,
  isRecord,
  notFound,
} from '#contracts';
import { Bus, Log } from '#platform';
import type { AuditDeclaration, AuditedRequest, Snapshot } from './declaration.js';
import { changesOf, describeAction, describeAttempt, secretsSet } from './entry.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    audit?: AuditDeclaration;
  }
}

function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && ERROR_STATUS[error.code] < 500;
}

function authorOf({ caller, ip }: FastifyRequest, { accountId = '' }: Snapshot): AuditAuthor {
  const address = ip ?? null;
  if (caller?.kind !== 'account') return { accountId, actor: caller?.kind ?? 'anonymous', address };
  return { accountId: caller.accountId, actor: caller.userId, keyId: caller.keyId, address };
}

/**
 * Stores the entry before the write is made, and completes it before the reply is sent. So no
 * write is made that the log does not know of, whichever process dies and whenever it does.
 */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const { audit } = request.routeOptions.config;
    if (audit?.by !== 'gateway') return next.handle();

    const call = this.callOf(request);
    const found = await audit.before?.(call).catch((error: unknown) => {
      // The route itself then refuses, in its own words.
      if (!isRefusal(error)) throw error;
    });
    const before: Snapshot = { id: call.id || null, ...found };
    const attempt = describeAttempt(audit.action, before);
    const { id } = await this.bus.send(beginAudit, { ...authorOf(request, before), ...attempt });

    const reply: unknown = await lastValueFrom(next.handle()).catch(async (error: unknown) => {
      await this.finish(id, isRefusal(error) ? null : { ...attempt, outcome: 'unknown' });
      throw error;
    });
    const after = audit.after?.(reply as never, call) ?? {};
    const changes = [
      ...changesOf(request.method, before, after),
      ...secretsSet(audit.secrets ?? [], call.body),
    ];
    await this.finish(id, { ...describeAction(audit.action, { ...before, ...after }), changes });
    return of(reply);
  }

  private callOf({ caller, params, body }: FastifyRequest): AuditedRequest {
    const [id = ''] = Object.values(params as Record<string, string>);
    if (id.includes('\0')) throw notFound('resource');
    return { bus: this.bus, caller: caller as AccountCaller, id, body: isRecord(body) ? body : {} };
  }

  /** The write has been made, so the request must not fail. Its entry then says `unknown`. */
  private async finish(id: string, result: AuditedAction | null): Promise<void> {
    await this.bus.send(finishAudit, { id, result }).catch((error: unknown) => {
      this.log.error('An audit entry could not be completed', { err: error });
    });
  }
}
