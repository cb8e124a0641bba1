import type { z } from 'zod';
import type { ErrorCode } from '#contracts';
import type { Access } from '../access/access.js';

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
