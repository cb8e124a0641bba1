// How a connection's settings fit together, and which of them are secret.
import { unescape } from 'node:querystring';
import { inspectUrl, isSecretName } from '#agent-analysis';
import { invalidField, isRecord } from '../core/index.js';
import type { Connection, ConnectionInput, ConnectionView, SignInInput } from './connection.js';

export const DEFAULT_CONNECTION: Connection = { protocol: 'openai_chat' };

const CUSTOM_SETTINGS = [
  'method',
  'body_template',
  'response_format',
  'response_path',
  'tool_calls_path',
  'done_path',
  'done_value',
  'greets',
  'conversation_id_path',
  'session_cookies',
] as const;

const CREDENTIALS = [
  'api_key',
  'headers',
  'sign_in',
  'extra_body',
  'aws_access_key_id',
  'aws_secret_access_key',
  'aws_session_token',
] as const;

/** Shorter header values are flags and versions, and masking them would blot out ordinary text. */
const SHORTEST_UNNAMED_SECRET = 16;

/** Whether it is described by a template and paths, and not by a maker's protocol. */
export function isCustom({ protocol }: Connection): boolean {
  return protocol === 'http' || protocol === 'websocket';
}

function without(connection: Connection, names: readonly string[]): Connection {
  const kept = Object.entries(connection).filter(([name]) => !names.includes(name));
  return Object.fromEntries(kept) as Connection;
}

function completeCustom(connection: Connection): Connection {
  const { protocol, body_template, response_path, method = 'POST' } = connection;
  const response_format = connection.response_format ?? (response_path ? 'json' : 'text');
  if (!body_template) throw invalidField('connection.body_template', `is required for ${protocol}`);
  if (response_format === 'json' && !response_path) {
    throw invalidField('connection.response_path', 'is required for the format json');
  }
  if (connection.done_value && !connection.done_path) {
    throw invalidField('connection.done_value', 'needs a done_path');
  }
  return { ...connection, method, response_format };
}

/** Applies an edit, in which null removes a setting, and checks that the settings fit together. */
export function changeConnection(current: Connection, change: ConnectionInput): Connection {
  const entries = Object.entries({ ...current, ...change }).filter(([, value]) => value !== null);
  const connection = Object.fromEntries(entries) as Connection;
  if (Boolean(connection.aws_access_key_id) !== Boolean(connection.aws_secret_access_key)) {
    throw invalidField('connection.aws_secret_access_key', 'goes together with aws_access_key_id');
  }
  if (isCustom(connection)) return completeCustom(connection);

  const stray = CUSTOM_SETTINGS.find((name) => change[name]);
  if (stray)
    throw invalidField(`connection.${stray}`, 'is only for the protocol http or websocket');
  return without(connection, CUSTOM_SETTINGS);
}

/** Permission to test an asset covers its endpoint's origin, and no other. */
export function assertSignsInAt(endpoint: string, signIn: SignInInput | null | undefined): void {
  if (!signIn) return;
  if (endpoint && new URL(signIn.url, endpoint).origin === new URL(endpoint).origin) return;
  throw invalidField('connection.sign_in.url', "must be on the endpoint's own host and port");
}

export function withoutCredentials(connection: Connection): Connection {
  return without(connection, CREDENTIALS);
}

export function hasCredential({ api_key, aws_access_key_id, headers = {} }: Connection): boolean {
  const inHeaders = Object.entries(headers).some(([name, value]) => isSecretName(name) && value);
  return Boolean(api_key ?? aws_access_key_id) || inHeaders;
}

export function connectionView(connection: Connection): ConnectionView {
  return {
    ...without(connection, [...CREDENTIALS, 'body_template']),
    ...(connection.sign_in && { has_sign_in: true }),
    ...(connection.extra_body && { has_extra_body: true }),
    ...(connection.aws_access_key_id && { has_aws_key: true }),
    has_api_key: connection.api_key !== undefined,
    has_body_template: connection.body_template !== undefined,
    header_names: Object.keys(connection.headers ?? {}),
  };
}

function secretsInHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers)
    .filter(([name]) => name !== 'content-type' && name !== 'accept')
    .filter(([name, value]) => isSecretName(name) || value.length >= SHORTEST_UNNAMED_SECRET)
    .flatMap(([, value]) => [value, value.replace(/^(?:bearer|basic|token) +/i, '')]);
}

function secretsInBody(body: Record<string, unknown> = {}): string[] {
  return Object.entries(body).flatMap(([name, value]) => {
    if (isRecord(value)) return secretsInBody(value);
    return typeof value === 'string' && isSecretName(name) ? value : [];
  });
}

function secretsInUrl(url = ''): string[] {
  return inspectUrl(url).secrets.flatMap(({ value }) => [value, unescape(value)]);
}

/** Longest first, so that masking one never leaves part of another. */
export function secretsOf(endpoint: string, connection: Connection): string[] {
  const { api_key, aws_access_key_id, aws_secret_access_key, aws_session_token } = connection;
  const { headers, sign_in, extra_body } = connection;
  const all = new Set([
    ...[api_key, aws_access_key_id, aws_secret_access_key, aws_session_token].map(
      (key) => key ?? '',
    ),
    ...[headers, sign_in?.headers].flatMap(secretsInHeaders),
    ...[extra_body, sign_in?.body].flatMap(secretsInBody),
    ...[endpoint, sign_in?.url].flatMap(secretsInUrl),
  ]);
  return [...all].filter(Boolean).sort((a, b) => b.length - a.length);
}
