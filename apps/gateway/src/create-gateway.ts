import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import { type Platform, rootModule } from '#platform';
import { Gate } from './access/gate.js';
import { GatewayOptions } from './config/gateway-options.js';
import { GatewayModule } from './gateway.module.js';
import { createAdapter } from './http/adapter.js';
import { brandReplies } from './http/brand-replies.js';
import { setBrowserPolicy } from './http/browser-policy.js';
import { readCsvBodies } from './http/csv-body.js';
import { ErrorFilter } from './http/errors.js';
import { guardRequests, type KnownRoute, prepareRequests, recordRequests } from './http/hooks.js';
import { InputPipe } from './http/input.pipe.js';
import { readBodiesAsJson } from './http/json-body.js';
import { countRequests, traceRequests } from './metrics/measure-requests.js';
import { describeApi, serveDocs } from './openapi/openapi.js';
import { UsageRecorder } from './quotas/usage-recorder.js';
import { serveConsole } from './routes/system/console.js';
import { prepareDrain } from './routes/system/drain.js';
import { shedOverload } from './shedding/shed-overload.js';

export interface Gateway {
  server: FastifyInstance;
  routes: KnownRoute[];
  describe(): OpenAPIObject;
  /** Waits for traffic to move elsewhere, and serves what still comes. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

/** The gateway with all of its routes, not yet listening. */
export async function createGateway(platform: Platform, options: GatewayOptions): Promise<Gateway> {
  const log = platform.log.of('gateway');
  const adapter = createAdapter(platform.settings);
  const root = rootModule(platform, {
    name: 'gateway',
    module: GatewayModule,
    hasStorage: false,
    extra: [{ provide: GatewayOptions, useValue: options }],
  });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
    logger: log.forNest(),
    abortOnError: false,
    bodyParser: false,
  });

  const server = adapter.getInstance<FastifyInstance>();
  const routes = prepareRequests(server, app.get(Gate));
  await setBrowserPolicy(server, platform.settings);
  countRequests(server, platform.metrics);
  traceRequests(server, platform.tracing);
  shedOverload(server, platform);
  const drain = prepareDrain(server, options, platform.settings);
  await serveConsole(server);
  guardRequests(server, app.get(Gate));
  recordRequests(server, app.get(UsageRecorder), log);
  readBodiesAsJson(server);
  readCsvBodies(server);
  brandReplies(server);
  app.useGlobalPipes(new InputPipe());
  app.useGlobalFilters(new ErrorFilter(log));
  serveDocs(app);
  await app.init();

  return { server, routes, describe: () => describeApi(app), drain, close: () => app.close() };
}
