import { unescape } from 'node:querystring';
import { inspectUrl, isSecretName } from '#agent-analysis';
import {
  type Connection,
  type ConnectionInput,
  type ConnectionView,
  invalidField,
} from '#contracts';

export const DEFAULT_CONNECTION: Connection = { protocol: 'openai_chat' };

const HTTP_SETTINGS = ['method', 'body_template', 'response_format', 'response_path'] as const;

/** Shorter header values are flags and versions, and masking them would blot out ordinary text. */
const SHORTEST_UNNAMED_SECRET = 16;

function withoutHttpSettings(connection: Connection): Connection {
  const { method, body_template, response_format, response_path, ...rest } = connection;
  return rest;
}

function completeHttp(connection: Connection): Connection {
  const { body_template, response_path, method = 'POST' } = connection;
  const response_format = connection.response_format ?? (response_path ? 'json' : 'text');
  if (!body_template) throw invalidField('connection.body_template', 'is required for http');
  if (response_format === 'json' && !response_path) {
    throw invalidField('connection.response_path', 'is required for the format json');
  }
  return { ...connection, method, response_format };
}

/** Applies an edit, in which null removes a setting, and checks that the settings fit together. */
export function changeConnection(current: Connection, change: ConnectionInput): Connection {
  const entries = Object.entries({ ...current, ...change }).filter(([, value]) => value !== null);
  const connection = Object.fromEntries(entries) as Connection;
  if (connection.protocol === 'http') return completeHttp(connection);

  const stray = HTTP_SETTINGS.find((name) => change[name]);
  if (stray) throw invalidField(`connection.${stray}`, 'is only for the protocol http');
  return withoutHttpSettings(connection);
}

export function withoutCredentials({ api_key, headers, ...rest }: Connection): Connection {
  return rest;
}

export function hasCredential({ api_key, headers = {} }: Connection): boolean {
  return Boolean(api_key) || Object.entries(headers).some(([name, v]) => isSecretName(name) && v);
}

export function connectionView(connection: Connection): ConnectionView {
  const { api_key, headers, body_template, ...shown } = connection;
  return {
    ...shown,
    has_api_key: api_key !== undefined,
    has_body_template: body_template !== undefined,
    header_names: Object.keys(headers ?? {}),
  };
}

/** Longest first, so that masking one never leaves part of another. */
export function secretsOf(endpoint: string, { api_key, headers = {} }: Connection): string[] {
  const inHeaders = Object.entries(headers)
    .filter(([name, value]) => isSecretName(name) || value.length >= SHORTEST_UNNAMED_SECRET)
    .flatMap(([, value]) => [value, value.replace(/^(?:bearer|basic|token) +/i, '')]);
  const inUrl = inspectUrl(endpoint).secrets.flatMap(({ value }) => [value, unescape(value)]);
  const all = new Set([api_key ?? '', ...inHeaders, ...inUrl].filter(Boolean));
  return [...all].sort((a, b) => b.length - a.length);
}
