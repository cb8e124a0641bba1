// Whether a value with a given name is a secret, and how sure that is.
import type { Level } from '#scoring';
import type { NameKind } from './names.js';
import { isIdentifier, isLabel, isNoSecret, isPlaceholder } from './stand-ins.js';
import { isSequence, type Strength, strengthOf } from './strength.js';

const MIN_LENGTH = 3;
export const MAX_SECRET_LENGTH = 500;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const SEVERITIES: Record<NameKind, Partial<Record<Strength, Level>>> = {
  signing: { random: 'HIGH', strong: 'HIGH', chosen: 'HIGH', words: 'HIGH' },
  password: { random: 'HIGH', strong: 'HIGH', chosen: 'HIGH', words: 'MEDIUM' },
  token: { random: 'HIGH', strong: 'HIGH', chosen: 'MEDIUM', words: 'LOW' },
  vague: { random: 'MEDIUM' },
};

/** Kubernetes and many settings files hold a secret in base64, which makes any word look random. */
export function decoded(text: string): string {
  if (text.length < 8 || text.length % 4 !== 0 || !/^[A-Za-z\d+/]+={0,2}$/.test(text)) return text;
  const plain = Buffer.from(text, 'base64').toString('latin1').replace(/\n$/, '');
  return /^[\w @!#$.:+/=-]+$/.test(plain) ? plain : text;
}

function ofSigningKey(name: string, text: string, strength: Strength): Level | undefined {
  // A program signs with a placeholder as readily as with a key.
  if (isPlaceholder(text)) return 'MEDIUM';
  if (strength !== 'words') return 'HIGH';
  if (/^[A-Z].* /.test(text)) return undefined;
  const squeezed = (one: string): string => one.toLowerCase().replace(/[^a-z]/g, '');
  if (text === 'secret') return 'HIGH';
  // It may be the name under which the key is stored.
  return squeezed(name).includes(squeezed(text)) && /secret|key/i.test(text) ? 'LOW' : 'HIGH';
}

/** `GITHUB_TOKEN` and `MAILGUN_KEY` name their issuer, where `token` and `key` could be anything. */
const NAMES_ISSUER = /^[A-Z][A-Z\d_]+_(TOKEN|KEY)$|[a-z][_.]?token$/i;

function ofVagueName(name: string, text: string, strength: Strength): Level | undefined {
  if (strength !== 'random' || !/^[\w+/=.~:-]{20,}$/.test(text)) return undefined;
  if (UUID.test(text) && !/(key|token)$/i.test(name)) return undefined;
  if (/^key$/i.test(name)) return /^[\da-f-]+$/i.test(text) ? undefined : 'LOW';
  const isIssued = NAMES_ISSUER.test(name) && (/token$/i.test(name) || name === name.toUpperCase());
  return isIssued ? 'HIGH' : SEVERITIES.vague.random;
}

/** No service issues plain words. People do choose them for a secret that two programs share. */
function ofPlainToken(name: string, text: string): Level | undefined {
  if (/secret(_?key)?$/i.test(name)) return 'MEDIUM';
  return /[_.-]/.test(text) ? undefined : SEVERITIES.token.words;
}

/** The severity in an application's own code or settings, or undefined for no secret. */
export function judge(kind: NameKind, name: string, written: string): Level | undefined {
  if (written.length < MIN_LENGTH || written.length > MAX_SECRET_LENGTH) return undefined;
  if (/[^ -~]/.test(written) || isNoSecret(written)) return undefined;
  const text = decoded(written);
  const hasSpace = text.includes(' ');
  const strength = hasSpace && !/\d\S*[a-z]|[a-z]\S*\d/i.test(text) ? 'words' : strengthOf(text);
  if (strength !== 'random' && isIdentifier(name, text)) return undefined;
  if (kind === 'signing') return ofSigningKey(name, text, strength);
  if (hasSpace || text.length < 4 || isPlaceholder(text)) return undefined;
  if (kind === 'vague') return ofVagueName(name, text, strength);
  if (strength === 'words' && isLabel(name, text)) return undefined;
  if (kind === 'token' && strength === 'words') return ofPlainToken(name, text);
  // An identifier is likelier, under a name such as `OnePassword`.
  if (kind === 'password' && UUID.test(text)) return 'MEDIUM';
  if (kind === 'token' && (isSequence(text) || /^\d{1,8}$/.test(text))) return 'LOW';
  // Short, but nothing that a person would choose.
  if (/^(?=.*\d.*\d)(?=.*[a-z])(?=.*[A-Z])\w{8,}$/.test(text)) return 'HIGH';
  return SEVERITIES[kind][strength];
}

/** For a value that is compared with a password, where the name is known to be a secret's. */
export function looksLikeSecret(name: string, text: string): boolean {
  return judge('password', name, text) !== undefined;
}
