import {
  ApiExtension,
  ApiOperation,
  type ApiOperationOptions,
  ApiResponse,
  type SchemaObject,
} from '@nestjs/swagger';
import { z } from 'zod';
import { ERROR_STATUS, type ErrorCode, Publisher } from '#contracts';
import type { Access, MeteredAccess, SessionAccess } from '../access/access.js';
import type { AuditDeclaration } from '../audit/declaration.js';
import type { RouteOptions } from './route-options.js';

export function toSchema(shape: z.ZodType): SchemaObject {
  return z.toJSONSchema(shape, {
    target: 'openapi-3.0',
    // As input, an object may have more fields, and later releases add some.
    io: 'input',
    override({ jsonSchema }) {
      // A record with fixed keys comes out as required names with no properties.
      const { required, properties, additionalProperties: value } = jsonSchema;
      if (required && !properties && value) {
        jsonSchema.properties = Object.fromEntries(required.map((name) => [name, value]));
      }
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  }) as SchemaObject;
}

export function documentRoute(path: string, options: RouteOptions): MethodDecorator[] {
  const { summary, access, audit, produces = [], status } = options;
  const reply = replyOf(options);
  const content = Object.fromEntries([
    ...(reply ? [['application/json', { schema: toSchema(reply) }]] : []),
    ...produces.map((type) => [
      type,
      { schema: { type: type.includes('+json') ? 'object' : 'string' } },
    ]),
  ] as [string, object][]);
  return [
    ApiOperation({ summary, description: describeAccess(access), security: securityOf(access) }),
    ApiExtension('x-access', access),
    ...(audit ? [ApiExtension('x-audit', describeAudit(audit))] : []),
    ApiResponse({ status, description: 'Success.', content }),
    // TAXII's errors have its own media type too.
    ...errorResponses(
      refusalsOf(path, options),
      produces.find((type) => type.includes('taxii')),
    ),
  ];
}

function replyOf({ reply, branded }: RouteOptions): z.ZodType | undefined {
  const takesBrand = branded && reply instanceof z.ZodObject;
  return takesBrand ? reply.extend({ publisher: Publisher.optional() }) : reply;
}

function describeAudit(audit: AuditDeclaration): object {
  return audit.by === 'nobody' ? { none: audit.reason } : { action: audit.action };
}

function describeAccess(access: Access): string {
  if (access.kind === 'open') return 'Needs no credentials.';
  if (access.kind === 'session') return describeSession(access);
  return access.kind === 'admin' ? 'Needs the admin key.' : describeMetered(access);
}

function describeSession({ tier, owners, keyScope }: SessionAccess): string {
  return [
    ...(tier ? [`For the ${tier} tier and above.`] : []),
    `Needs ${owners ? "an owner's" : 'a'} login token. Not charged to a quota.`,
    ...(keyScope ? [`A key with \`${keyScope}\` works too.`] : []),
  ].join(' ');
}

function describeMetered({ tier, group, scope, also }: MeteredAccess): string {
  return [
    `For the ${tier} tier and above. Charged to the ${group === 'ai' ? 'AI' : 'intel'} quota.`,
    ...(scope ? [`A key with scopes needs \`${scope}\`.`] : []),
    ...(also.includes('anonymous') ? ['Works without credentials too.'] : []),
  ].join(' ');
}

function securityOf(access: Access): ApiOperationOptions['security'] {
  if (access.kind === 'open') return [];
  if (access.kind === 'session')
    return [{ bearer: [] }, ...(access.keyScope ? [{ apiKey: [] }] : [])];
  if (access.kind === 'admin') return [{ adminKey: [] }];
  return [
    { bearer: [] },
    { apiKey: [] },
    ...(access.also.includes('admin') ? [{ adminKey: [] }] : []),
    ...(access.also.includes('anonymous') ? [{}] : []),
  ];
}

/** NOT_FOUND is for a tenant or a watchlist that a header or a filter names. */
const OF_ACCOUNTS: ErrorCode[] = [
  'AUTH_REQUIRED',
  'TIER_REQUIRED',
  'FORBIDDEN',
  'NOT_FOUND',
  'RATE_LIMITED',
];

const IMPLIED_REFUSALS: Record<Access['kind'], ErrorCode[]> = {
  open: [],
  session: OF_ACCOUNTS,
  admin: ['AUTH_REQUIRED', 'FORBIDDEN'],
  metered: OF_ACCOUNTS,
};

function refusalsOf(path: string, { access, refuses = [] }: RouteOptions): ErrorCode[] {
  const byId: ErrorCode[] = path.includes(':') ? ['NOT_FOUND'] : [];
  return ['VALIDATION_ERROR', ...IMPLIED_REFUSALS[access.kind], ...byId, ...refuses, 'UNAVAILABLE'];
}

function errorResponses(codes: ErrorCode[], mediaType = 'application/json'): MethodDecorator[] {
  const statuses = new Set(codes.map((code) => ERROR_STATUS[code]));
  return [...statuses].map((status) =>
    ApiResponse({
      status,
      description: [...new Set(codes)].filter((code) => ERROR_STATUS[code] === status).join(' or '),
      content: { [mediaType]: { schema: { $ref: '#/components/schemas/Error' } } },
    }),
  );
}
