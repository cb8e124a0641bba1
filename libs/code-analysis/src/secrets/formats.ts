// Secrets that are known by their form. They are sought in the text, so comments count too.
import type { Level } from '#scoring';
import type { RuleId } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { judge } from './judge.js';
import { AWS_KEY_ID, GOOGLE_KEY, LIVE_TOKEN, TEST_MODE_TOKEN } from './providers.js';
import { isSequence, strengthOf } from './strength.js';

interface Format {
  rule: RuleId;
  /** Its first group, if it has one, is the secret. */
  pattern: RegExp;
  /** Undefined for no secret. */
  severity: (secret: string, found: RegExpExecArray) => Level | undefined;
}

function around({ input, index }: RegExpExecArray, reach: number): string {
  return input.slice(Math.max(index - reach, 0), index + reach);
}

const MADE_UP =
  /example|placeholder|redacted|x{6}|0{10}|[-_](your|fake|dummy|(?<![sr]k_)test)[-_]|[-_]here$/i;

function ofToken(token: string, severity: Level): Level | undefined {
  const isWords = /^[a-z]+(?:[-_.][a-z]{2,14}\d{0,2})+(?:[A-Z][a-z]+)*$/.test(token);
  if (MADE_UP.test(token) || /your|YOUR/.test(token) || isWords || new Set(token).size < 10)
    return undefined;
  return isSequence(token.slice(-32)) ? 'LOW' : severity;
}

/** The id in a signed URL is shown to everyone who gets the link. */
function ofAwsKeyId(id: string, found: RegExpExecArray): Level | undefined {
  return /(Amz-Credential|AWSAccessKeyId|SubscriptionId)=A/.test(around(found, 20))
    ? undefined
    : ofToken(id, 'CRITICAL');
}

function ofGoogleKey(key: string, found: RegExpExecArray): Level | undefined {
  if (/gemini|generative|genai/i.test(around(found, 100))) return ofToken(key, 'CRITICAL');
  const isPublic = /firebase|authDomain|current_key|GCM_SENDER|maps/i.test(around(found, 250));
  return isPublic ? undefined : ofToken(key, 'MEDIUM');
}

function ofPrivateKey(body: string, found: RegExpExecArray): Level | undefined {
  if (/\.{3}|x{8}|X{8}/.test(body.slice(0, 200)) || new Set(body).size < 7) return undefined;
  return found[0].slice(0, 80).includes('ENCRYPTED') ? 'MEDIUM' : 'CRITICAL';
}

function claimsOf(token: string): string {
  return Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
}

/** Every local Supabase stack has the same keys, which `supabase-demo` issues. */
function ofServiceKey(token: string): Level | undefined {
  const claims = claimsOf(token);
  if (!claims.includes('"service_role"')) return undefined;
  return claims.includes('"supabase-demo"') ? 'LOW' : 'CRITICAL';
}

function ofSignedToken(token: string, { input, index }: RegExpExecArray): Level | undefined {
  const claims = claimsOf(token);
  if (/"(anon|service_role|John Doe)"/.test(claims)) return undefined;
  const expiry = Number(/"exp": ?(\d+)/.exec(claims)?.[1] ?? Infinity);
  if (expiry * 1000 < Date.now()) return undefined;
  const isCredential = /(?<![?&]\w{0,8})(token|key|secret|bearer)\W{1,8}$/i.test(
    input.slice(Math.max(index - 20, 0), index),
  );
  return isCredential ? 'HIGH' : 'MEDIUM';
}

const STOCK_PASSWORD =
  /^(\w{0,8}[_-]?pass(word|wd)?|pwd|secret|user(name)?|bar|token|x-oauth-basic)$/i;
const LOCAL_HOST = /^(localhost|127\.|0\.0\.0\.0|host\.docker|\(local|\.|[\w-]+$)/i;

/** A guessable password for this machine, or for the next container, is a development default. */
function ofConnection(password: string, host: string): Level | undefined {
  if (STOCK_PASSWORD.test(password)) return undefined;
  const severity = judge('password', 'password', password);
  const strength = strengthOf(password);
  if (!severity || strength === 'random' || strength === 'strong') return severity;
  if (/(^|\.)example(\.|$)|^(my|your)?-?(host|server)(name)?$/i.test(host)) return undefined;
  return LOCAL_HOST.test(host) ? 'LOW' : severity;
}

function ofConnectionString(password: string, found: RegExpExecArray): Level | undefined {
  const host =
    /\b(?:server|host|data source|endpoint|accountname|jdbc:\w+)(?: ?= ?|:\/\/)(?:tcp:)?([^;,:\s]{0,100})/i.exec(
      around(found, 250),
    )?.[1];
  // The key of Azure's storage emulator is printed in its manual.
  if (host === undefined || password.startsWith('Eby8vdM02xNOcq')) return undefined;
  return ofConnection(password, host);
}

function ofAuthorization(credential: string): Level | undefined {
  if (credential.startsWith('eyJ')) return undefined;
  const pair = Buffer.from(credential, 'base64').toString('latin1');
  const password = /^[\w.@-]+:([!-~]+)$/.exec(pair)?.[1];
  if (password) return ofConnection(password, '');
  return strengthOf(credential) === 'random' ? judge('token', 'token', credential) : undefined;
}

const FORMATS: Format[] = [
  { rule: 'provider-token', pattern: LIVE_TOKEN, severity: (one) => ofToken(one, 'CRITICAL') },
  { rule: 'provider-token', pattern: TEST_MODE_TOKEN, severity: (one) => ofToken(one, 'MEDIUM') },
  { rule: 'provider-token', pattern: AWS_KEY_ID, severity: ofAwsKeyId },
  { rule: 'provider-token', pattern: GOOGLE_KEY, severity: ofGoogleKey },
  {
    rule: 'private-key',
    pattern:
      /-----BEGIN [A-Z\d ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,.#*>]|\\{1,2}[nr]){0,80}(?:[A-Z][\w-]{2,12}: [^\n\\]{1,80}[\s\\n]{1,20}){0,3}([A-Za-z\d+/]{40}[^-]{0,8000})/g,
    severity: ofPrivateKey,
  },
  {
    // A whole PEM file in base64, as in a Kubernetes Secret or a kubeconfig.
    rule: 'private-key',
    pattern: /\bLS0tLS1CRUdJTi[A-Za-z\d+/]{100,12000}={0,2}/g,
    severity: (key) => (atob(key.slice(0, 48)).includes('PRIVATE KEY') ? 'CRITICAL' : undefined),
  },
  {
    // The DER of an RSA key with no PEM lines around it: PKCS #8, then PKCS #1.
    rule: 'private-key',
    pattern:
      /(?<=["'=:] ?)MII[A-Za-z\d+/]{3}IBA(?:DANBgkqhkiG9w0|AKCAQEA|AKCAgEA|AKBgQ)[A-Za-z\d+/]{200,8000}/g,
    severity: () => 'CRITICAL',
  },
  {
    // The private part of a JSON Web Key, or of .NET's RSA parameters.
    rule: 'private-key',
    pattern: /"[dD]": ?"([\w+/=-]{42,700})"/g,
    severity: (_, found) =>
      /"(kty|Modulus|InverseQ)"/i.test(around(found, 2500)) ? 'CRITICAL' : undefined,
  },
  {
    // PuTTY's format.
    rule: 'private-key',
    pattern: /Private-Lines: \d{1,3}\s{1,2}([A-Za-z\d+/]{40,64})/g,
    severity: () => 'CRITICAL',
  },
  ...[ofServiceKey, ofSignedToken].map((severity): Format => ({
    rule: severity === ofServiceKey ? 'supabase-service-key' : 'hardcoded-password',
    pattern: /(?<![\w.-])eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}/g,
    severity,
  })),
  {
    rule: 'hardcoded-password',
    pattern: /:\/\/[\w.%+-]{0,60}:([^\s@/'"`\\]{3,100})@(?=([\w.-]{1,100}|[${]))/g,
    severity: (password, found) => ofConnection(password, found[2] ?? ''),
  },
  {
    rule: 'hardcoded-password',
    pattern: /[;?&,] ?(?:Password|Pwd|AccountKey|SharedAccessKey)=([^\s;'"&\\<]{3,200})/gi,
    severity: (password, found) =>
      found[0].startsWith(', ') ? undefined : ofConnectionString(password, found),
  },
  {
    rule: 'hardcoded-password',
    pattern: /\b(?:Bearer|Basic|Authorization\W{1,6}[Tt]oken) ([\w.~+/=|-]{12,500})/g,
    severity: ofAuthorization,
  },
];

export function findByFormat(text: string): Match[] {
  return FORMATS.flatMap(({ rule, pattern, severity }) =>
    [...text.matchAll(pattern)].flatMap((found) => {
      const secret = found[1] ?? found[0];
      const at = { start: found.index, end: found.index + found[0].length };
      const level = severity(secret, found);
      return level ? [{ rule, at, secret, severity: level }] : [];
    }),
  );
}

const OWN_FORMAT = new RegExp(
  `^(?:${[LIVE_TOKEN, TEST_MODE_TOKEN, AWS_KEY_ID, GOOGLE_KEY, /eyJ[\w-]+\.eyJ/].map(({ source }) => source).join('|')})`,
);

/** Such a value is judged by its form alone, whatever it is called. */
export function hasKnownFormat(value: string): boolean {
  return OWN_FORMAT.test(value);
}
