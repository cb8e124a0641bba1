import type { z } from 'zod';
import type { ErrorCode } from '#contracts';
import type { Access } from '../access/access.js';
import type { AuditDeclaration } from '../audit/declaration.js';

export interface RouteOptions {
  summary: string;
  access: Access;
  /** Required unless the route is a GET. */
  audit?: AuditDeclaration;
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
