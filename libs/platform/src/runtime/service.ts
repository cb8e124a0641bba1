import { Catch, type INestMicroservice, type RpcExceptionFilter, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { type Observable, throwError } from 'rxjs';
import type { ServiceName } from '#contracts';
import type { Storage } from '../database/database.js';
import { MessageServer } from './message-server.js';
import { rootModule } from './platform-module.js';
import type { Platform } from './platform.js';

export interface ServiceDefinition {
  name: ServiceName;
  module: Type;
  /** Absent for a stateless service. */
  storage?: Storage;
}

/**
 * Nest would replace each error with a bare one. The message server decides what the caller sees.
 */
@Catch()
class PassErrorsOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

export async function startService(
  platform: Platform,
  { name, module, storage }: ServiceDefinition,
): Promise<INestMicroservice> {
  const log = platform.log.of(name);
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(
    rootModule(platform, { name, module, hasStorage: storage !== undefined }),
    {
      strategy: new MessageServer(name, platform, log),
      logger: log.forNest(),
      abortOnError: false,
    },
  );
  app.useGlobalFilters(new PassErrorsOn());
  await app.listen();
  return app;
}
