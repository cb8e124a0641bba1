// What a name says about the value that it is given. Whole words count, so `compass` and
// `tokenizationId` say nothing.
import { snakeCase } from '../ir/walk.js';

/**
 * Any value of a `signing` key lets its reader forge sessions, and a `password` may be a plain word.
 * A `token` is issued by a service. A `vague` name, such as `key`, needs a random value to count.
 */
export type NameKind = 'signing' | 'password' | 'token' | 'vague';

const MAY_BE_SECRET = /pass|pwd|secret|token|key|cred|auth|pepper/i;
const QUALIFIER = /(_?\d{1,2}|_(v\d|value|string|str|bytes|hex|b64|base64|prod|production|live))$/;

const KINDS: [NameKind, RegExp][] = [
  [
    'signing',
    /(^|_)((jwt|session|cookie|token|signing|auth|nextauth|csrf|hmac|flask|django|encryption)_?secret(_?key)?|secret_key_base|(jwt|signing|sign|encryption|encrypt|crypto|cipher|decryption|aes|hmac|fernet)_?key|pepper)$|^((app|default|flask|django)_)?secret_?key$/,
  ],
  [
    'password',
    /(pass(word|wd|phrase)|requirepass)$|(^|_)(pwd|(db|database|admin|root|smtp|mail|user|ftp|ssh|mysql|redis|default|auth|store|key)_?pass)$/,
  ],
  [
    'token',
    /(^|_)((client|app|api)?secret|(api|secret|private|access|master|auth|admin|app|account|subscription|service|validation)_?key|(api|auth|access|refresh|bearer|bot|secret|admin|private)_?token)$/,
  ],
  ['vague', /(^|_)(key|token|pass|auth|credentials?)$/],
];

/** The value is meant to be seen, or is the name, digest or encrypted form of a secret. */
const NOT_SECRET =
  /(^|_)(public|pub|publishable|anon|site|search|existing|pull|hashed|encrypted|sealed|example|sample|dummy|fake|mock|test|testing|invalid|wrong|placeholder|label|msg|error|err|hint|is|has|use|show|hide|forgot|reset|change|confirm|require|allow)_/;
const NAMES_AN_ENTRY =
  /(^|_)(cache|storage|row|sort|primary|foreign|partition|object|idempotency|project|gpg|pgp|apt|host|ssh|recaptcha|page|next|continuation|cancellation|csrf|xsrf|verification|translation|license|feature|client)_(key|token)$/;

const SIGNS = /jwt|session|cookie|signing|passport|\btoken:\s*\n/i;

/** `owner` is what holds the name, which tells `session({ secret })` from any other `secret`. */
export function kindOfName(name: string, owner = ''): NameKind | undefined {
  if (!MAY_BE_SECRET.test(name)) return undefined;
  // A framework's `PUBLIC_` prefix does not make a secret fit to publish.
  const words = snakeCase(name)
    .replace(QUALIFIER, '')
    .replace(/^(\w+_)?public_(?=.*(secret|password))/, '');
  if (NOT_SECRET.test(words) || NAMES_AN_ENTRY.test(words)) return undefined;
  const kind = KINDS.find(([, pattern]) => pattern.test(words))?.[0];
  // Beside an access key, a secret key is the other half of a login to a storage service.
  if (/^secret_?key$/.test(words) && /access.?key|secret.?id|bucket/i.test(owner)) return 'token';
  const holder = /^(base64_)?secret$/.test(words) ? owner : words;
  return /(^|(?<!client)_)secret$/.test(words) && SIGNS.test(holder) ? 'signing' : kind;
}

export function isSecretName(name: string): boolean {
  return (kindOfName(name) ?? 'vague') !== 'vague';
}
