import { applyDecorators, Delete, Get, Header, HttpCode, Patch, Post, Put } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { documentRoute } from '../openapi/document-route.js';
import type { RouteOptions } from '../openapi/route-options.js';

const METHODS = { GET: Get, POST: Post, PUT: Put, PATCH: Patch, DELETE: Delete };

type Method = keyof typeof METHODS;

/** Declares a route, such as `@Route('GET /api/things/:id', { summary, access, reply })`. */
export function Route(line: `${Method} /${string}`, options: RouteOptions): MethodDecorator {
  const [method, path] = line.split(' ') as [Method, string];
  const { access, bodyLimit, branded, takesCsv, status = 200 } = options;
  return applyDecorators(
    METHODS[method](path),
    HttpCode(status),
    RouteConfig({ access, bodyLimit, branded, takesCsv }),
    ...documentRoute(path, { ...options, status }),
  );
}

/** For a route that returns its JSON as bytes, which is quicker for large replies. */
export function AsJson(): MethodDecorator {
  return Header('content-type', 'application/json; charset=utf-8');
}
