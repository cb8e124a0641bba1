// Finds the indicators in a line, a cell or a note. Imports, private uploads and lookups all use it.
import { MAX_VALUE_LENGTH, type Observable, readObservable, refangText } from './observable.js';

/** Something that looks like an indicator. With no `observable`, `kind` says why it is not kept. */
export interface Mention {
  kind: 'value' | 'email' | 'range' | 'file name' | 'other hash' | 'malformed';
  observable?: Observable;
  /** As written, but refanged. */
  text: string;
  /** The text between the previous mention and this one. */
  before: string;
  /** Its author defanged it, and so considers it malicious. */
  isDefanged: boolean;
}

const LABEL = String.raw`[\p{L}\p{N}_-]`;
const HOST = String.raw`(?:${LABEL}{1,63}\.){1,126}${LABEL}{1,63}`;
const IPV4 = String.raw`(?:\d{1,3}\.){3}\d{1,3}`;
const URL_TEXT = String.raw`[^\s<>"“”\x60|]`;
const CANDIDATE = new RegExp(
  [
    String.raw`(?<url>(?<![a-z])[a-z][a-z0-9+]{1,15}://${URL_TEXT}+)`,
    String.raw`(?<![\w.+-])(?<email>[\w.+-]{1,64}@${HOST})`,
    String.raw`(?<![\w.])(?<range>${IPV4}(?: ?- ?${IPV4}|-\d{1,3}(?![\w.-])))`,
    String.raw`(?<ipv6>\[[\da-f:.]{3,45}\](?::\d+)?|(?<!\w|[\da-f]:|::)(?:[\da-f]{0,4}:){2,7}(?:${IPV4}|[\da-f]{1,4})?(?:/\d{1,3})?(?![\w:]))`,
    String.raw`(?<!${LABEL}|${LABEL}\.)(?<host>${HOST}(?::\d{1,5}(?![\d.]))?(?:/${URL_TEXT}*)?)`,
    String.raw`(?<![a-z\d])(?<hash>[\da-f]{30,128})(?![a-z\d])`,
  ].join('|'),
  'giu',
);
const HASH = /(?<![a-z\d])(?:[\da-f]{64}|[\da-f]{40}|[\da-f]{32})(?![a-z\d])/gi;
const ADDRESS = new RegExp(String.raw`(?<![\d.])${IPV4}(?![\d.])`, 'g');

/** Top-level domains that are also the endings of files. */
const FILE_ENDING = /\.(zip|mov|sh|py|pl|pm|so|rs|md|ps|app|one|cab|pub|run|java|map|data|ml|tf)$/;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

export function couldBeFileName({ type, value }: Observable): boolean {
  return type === 'domain' && FILE_ENDING.test(value);
}

/** In the order of the text. Words such as `setup.exe` or `1.2.3` are no mentions. */
export function mentionsIn(written: string): Mention[] {
  if (!/[.:]|dot|[\da-f]{30}/i.test(written)) return [];
  const text = refangText(written);
  const mentions: Mention[] = [];
  const scanner = new RegExp(CANDIDATE);
  let end = 0;
  for (let match = scanner.exec(text); match; match = scanner.exec(text)) {
    const candidate = ownPart(match, text.trim());
    scanner.lastIndex = match.index + Math.max(candidate.length, 1);
    for (const found of readCandidate(candidate, match)) {
      const isDefanged = text !== written && !written.includes(found.text);
      mentions.push({ ...found, before: text.slice(end, match.index), isDefanged });
      end = scanner.lastIndex;
    }
  }
  return withFileNames(mentions);
}

/** A URL runs on into the punctuation around it, and into the next value of a list. */
function ownPart(match: RegExpExecArray, whole: string): string {
  const [candidate] = match;
  if (!candidate.includes('/') || candidate.length > 2 * MAX_VALUE_LENGTH) return candidate;
  const next = [...candidate.matchAll(/[,;]|\]\(/g)].find(({ index, 0: separator }) =>
    startsValue(candidate.slice(index + separator.length, index + 300)),
  );
  return withoutPunctuation(candidate.slice(0, next?.index), candidate === whole);
}

function startsValue(text: string): boolean {
  const first = text.split(/[,;)]/, 1)[0] ?? '';
  return /^[a-z]+:\/\//i.test(first) || readObservable(first) !== null;
}

/** A URL that stands alone may really end in a full stop. One in a sentence hardly does. */
function withoutPunctuation(url: string, isAlone: boolean): string {
  const trailing = isAlone ? /[,;'’»]/ : /[.,;:!?*'’»…\\]/;
  const count = (text: string, mark: string): number => text.split(mark).length;
  for (let last = url.at(-1) ?? ''; ; last = url.at(-1) ?? '') {
    const opener = OPENERS[last];
    if (!(opener ? count(url, opener) < count(url, last) : trailing.test(last))) return url;
    url = url.slice(0, -1);
  }
}

type Found = Pick<Mention, 'kind' | 'observable' | 'text'>;

function readCandidate(text: string, { groups = {}, index, input }: RegExpExecArray): Found[] {
  if (groups.email) return [{ kind: 'email', text }];
  if (groups.range) return [{ kind: 'range', text }];
  // Times and C++ names have colons too, and an address has a digit.
  if (groups.ipv6 && !/\d/.test(text)) return [];
  const observable = readObservable(text);
  if (observable) {
    const isInPath = /[^\\/][\\/]$|^[\\/]$/.test(input.slice(Math.max(index - 2, 0), index));
    const isFile = isInPath && observable.type === 'domain';
    return [isFile ? { kind: 'file name', text } : { kind: 'value', observable, text }];
  }
  if (groups.hash)
    return [{ kind: text.length > 64 || text.length === 56 ? 'other hash' : 'malformed', text }];
  if (/^[\da-f.:]+\/\d{1,3}$/i.test(text) && readObservable(text.split('/')[0] ?? '')) {
    return [{ kind: 'range', text }];
  }
  if (groups.url || new RegExp(`^${IPV4}(:|/|$)`).test(text)) return [{ kind: 'malformed', text }];
  return groups.host ? valuesInName(text) : [];
}

/** A sample is often named after its hash, and a note may join an address to a word. */
function valuesInName(name: string): Found[] {
  return [...(name.match(HASH) ?? []), ...(name.match(ADDRESS) ?? [])].flatMap((text) => {
    const observable = readObservable(text);
    return observable ? { kind: 'value' as const, observable, text } : [];
  });
}

/** Unless it was defanged, `order.zip` beside a hash is a file, and so is `my_order.zip` anywhere. */
function withFileNames(mentions: Mention[]): Mention[] {
  const isHash = (one?: Mention): boolean => /^(md5|sha)/.test(one?.observable?.type ?? '');
  const isOnLine = (one?: Mention): boolean => !one?.before.includes('\n');
  return mentions.map((mention, at) => {
    const { observable, isDefanged } = mention;
    if (!observable || isDefanged || !couldBeFileName(observable)) return mention;
    const [previous, next] = [mentions[at - 1], mentions[at + 1]];
    const hasHash = (isHash(previous) && isOnLine(mention)) || (isHash(next) && isOnLine(next));
    // No registry gives out a name with an underscore.
    const isFile = hasHash || /_[^.]*\.\w+$/.test(observable.value);
    return isFile ? { ...mention, kind: 'file name', observable: undefined } : mention;
  });
}
