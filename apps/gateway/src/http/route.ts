import { applyDecorators, Delete, Get, Header, HttpCode, Patch, Post, Put } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { z } from 'zod';
import type { ErrorCode } from '#contracts';
import type { Access } from '../access/access.js';
import { documentRoute } from '../openapi/document-route.js';

const METHODS = { GET: Get, POST: Post, PUT: Put, PATCH: Patch, DELETE: Delete };

type Method = keyof typeof METHODS;

export interface RouteOptions {
  summary: string;
  access: Access;
  /** The JSON reply. */
  reply?: z.ZodType;
  /** Other media types that the route can send. */
  produces?: string[];
  status?: number;
  /** Refusals of the route's own, beyond those that its access and input imply. */
  refuses?: ErrorCode[];
  /** In bytes, where the default of 1 MiB does not fit. */
  bodyLimit?: number;
  /** A feed or report, whose JSON and HTML carry the account's branding. */
  branded?: boolean;
  /** The body may also be a file, sent as `text/csv`. */
  takesCsv?: boolean;
}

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
