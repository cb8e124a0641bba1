// Reads a value as people write it, and gives it one spelling. Nothing here is ever resolved.
import { hash } from 'node:crypto';
import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';
import { parse as parseHost } from 'tldts';
import type { IndicatorType } from '#contracts';

export interface Observable {
  type: IndicatorType;
  value: string;
  port?: number;
}

export const MAX_VALUE_LENGTH = 4096;

const SCHEME = /^[a-z][a-z0-9+]*:\/\//i;

const HASH_TYPES = new Map<number, IndicatorType>([
  [32, 'md5'],
  [40, 'sha1'],
  [64, 'sha256'],
]);

/** Undoes defanging, also where only one bracket was typed, anywhere in a text. */
export function refangText(text: string): string {
  return text
    .replace(/[\u00ad\u200b-\u200d\ufeff]/g, '')
    .replace(/ ?[[({] ?(?:\.|dot) ?[\])}] ?(?=\S)|\\\.|(?<=\w)(?:\[\.\]?|\.\](?=\w))/gi, '.')
    .replace(/\[(:\/\/|:|\/|@)\]/g, '$1')
    .replace(/\[at\]/gi, '@')
    .replaceAll('\\/', '/')
    .replace(/\bh(?:tt|xx|\[(?:tt|xx)\]|\*\*)p(?:(s)|[[(](s)[\])])?(?=:\/\/)/gi, 'http$1$2')
    .replace(/\bfxp(?=:)/gi, 'ftp');
}

export function refang(text: string): string {
  return refangText(text)
    .trim()
    .replace(/^["'<“‘](.*)["'>”’]$/, '$1');
}

export function readObservable(text: string): Observable | null {
  if (text.length > 2 * MAX_VALUE_LENGTH) return null;
  const plain = refang(text);
  const hashType = /^[0-9a-f]+$/i.test(plain) && HASH_TYPES.get(plain.length);
  if (hashType) return { type: hashType, value: plain.toLowerCase() };
  if (SCHEME.test(plain)) return readUrl(plain);
  if (/\s/.test(plain)) return null;

  const [host = '', ...path] = plain.split('/');
  if (path.length === 0) return readHost(host);
  const start = readHost(host);
  if (start?.type === 'ip' && /^\d{1,3}$/.test(path.join('/'))) {
    // A range is no indicator, unless it is of one address.
    return path[0] === (start.value.includes(':') ? '128' : '32') ? start : null;
  }
  return start && readUrl(`http://${plain}`);
}

function readUrl(text: string): Observable | null {
  if (!URL.canParse(text)) return null;
  const { href, hostname } = new URL(text);
  return hostname && href.length <= MAX_VALUE_LENGTH ? { type: 'url', value: href } : null;
}

function readHost(text: string): Observable | null {
  const [, host = text, port] = /^(\[.+\]|[^:]+):(\d{1,5})$/.exec(text) ?? [];
  if (Number(port) > 65_535) return null;
  const found = readAddress(host.replace(/^\[(.*)\]$/, '$1')) ?? readDomain(host);
  return found && port ? { ...found, port: Number(port) } : found;
}

function readAddress(text: string): Observable | null {
  // Spreadsheets and firewalls pad with zeros, which are not meant as octal.
  const unpadded = /^[\d.]+$/.test(text) ? text.replace(/\b0+(?=\d)/g, '') : text;
  const version = text.includes('%') ? 0 : isIP(unpadded);
  if (version === 0) return null;
  return { type: 'ip', value: version === 4 ? unpadded : ipaddr.process(unpadded).toString() };
}

const DOMAIN = /^(?=.{1,253}$)(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}$/;
const UNOFFICIAL_ENDING = /\.(onion|bit|i2p|example|test|invalid)$/;

/** Only a real top-level domain tells a host from a file such as setup.exe. */
function readDomain(text: string): Observable | null {
  if (/[?#@\\%]/.test(text)) return null;
  const value = domainToASCII(text.replace(/^\*?\.|\.$/g, ''));
  if (!DOMAIN.test(value)) return null;
  const isReal =
    UNOFFICIAL_ENDING.test(value) || parseHost(value, { validateHostname: false }).isIcann;
  return isReal ? { type: 'domain', value } : null;
}

/** Before every id, for paging. */
export const NO_ID = '00000000-0000-0000-0000-000000000000';

const NAMESPACE = Buffer.from('6f1d7c0e5b0a4c57a3e49b1c2d8e7f60', 'hex');

/** A version 5 UUID, so that every install gives one thing the same id. */
export function uuidOf(name: string): string {
  const hex = hash('sha1', Buffer.concat([NAMESPACE, Buffer.from(name)]));
  const variant = ((parseInt(hex.charAt(16), 16) & 3) | 8).toString(16);
  const parts = [hex.slice(0, 8), hex.slice(8, 12), `5${hex.slice(13, 16)}`];
  return [...parts, variant + hex.slice(17, 20), hex.slice(20, 32)].join('-');
}

export function indicatorId({ type, value }: Observable): string {
  return uuidOf(`${type} ${value}`);
}

/** Null for a text that is no indicator. */
export function idOfValue(text: string): string | null {
  const observable = readObservable(text);
  return observable && indicatorId(observable);
}

/** A URL that is written with no scheme may be listed with either. Empty for what is no indicator. */
export function idsToLookUp(text: string): string[] {
  const found = readObservable(text);
  if (!found) return [];
  const isBareUrl = found.type === 'url' && !SCHEME.test(refang(text));
  const secure = isBareUrl ? readUrl(`https://${refang(text)}`) : null;
  return [found, ...(secure ? [secure] : [])].map(indicatorId);
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
