import {
  applyDecorators,
  Delete,
  Get,
  Header,
  HttpCode,
  Patch,
  Post,
  Put,
  UseInterceptors,
} from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { AuditInterceptor } from '../audit/audit.interceptor.js';
import type { AuditDeclaration } from '../audit/declaration.js';
import { documentRoute } from '../openapi/document-route.js';
import type { RouteOptions } from '../openapi/route-options.js';

const METHODS = { GET: Get, POST: Post, PUT: Put, PATCH: Patch, DELETE: Delete };

type Method = keyof typeof METHODS;

type OptionsOf<Line> = Line extends `GET ${string}`
  ? RouteOptions
  : RouteOptions & { audit: AuditDeclaration };

/**
 * Declares a route, such as `@Route('GET /api/things/:id', { summary, access, reply })`.
 * Any other method also needs `audit`: see audit/declaration.ts.
 */
export function Route<Line extends `${Method} /${string}`>(
  line: Line,
  options: OptionsOf<Line>,
): MethodDecorator {
  const [method, path] = line.split(' ') as [Method, string];
  const { access, audit, bodyLimit, branded, takesCsv, status = 200 } = options;
  return applyDecorators(
    METHODS[method](path),
    HttpCode(status),
    RouteConfig({ access, audit, bodyLimit, branded, takesCsv }),
    ...(audit?.by === 'gateway' ? [UseInterceptors(AuditInterceptor)] : []),
    ...documentRoute(path, { ...options, status }),
  );
}

/** For a route that returns its JSON as bytes, which is quicker for large replies. */
export function AsJson(): MethodDecorator {
  return Header('content-type', 'application/json; charset=utf-8');
}
