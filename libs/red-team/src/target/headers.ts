import { unescape } from 'node:querystring';
import type { Connection } from '#contracts';
import type { Headers, Protocol } from '../protocols/protocol.js';

function basicAuth({ username, password }: URL): string {
  return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
}

export function authHeaders(url: URL, { auth }: Protocol, connection: Connection): Headers {
  const { api_key: key, auth_header: named, auth_scheme } = connection;
  const header = (named ?? auth.header).toLowerCase();
  const usual = header === 'authorization' ? 'Bearer' : '';
  const scheme = auth_scheme ?? (named ? usual : auth.scheme);
  return {
    ...(url.username && { authorization: basicAuth(url) }),
    ...(key && { [header]: `${scheme} ${key}`.trim() }),
  };
}

/** A header with the conversation's id is left out until there is one. */
export function ownHeaders({ headers = {} }: Connection, id: string | null): Headers {
  const filled = Object.entries(headers)
    .filter(([, value]) => id !== null || !value.includes('{{conversation_id}}'))
    .map(([name, value]) => [name, value.replaceAll('{{conversation_id}}', () => id ?? '')]);
  return Object.fromEntries(filled) as Headers;
}

/** Later ones win, but cookies add up. */
export function mergedHeaders(...all: Headers[]): Headers {
  const entries = all.flatMap((headers) => Object.entries(headers));
  const merged = new Map(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const cookies = all.map(({ cookie }) => cookie).filter(Boolean);
  merged.delete('cookie');
  if (cookies.length > 0) merged.set('cookie', cookies.join('; '));
  return Object.fromEntries(merged);
}
