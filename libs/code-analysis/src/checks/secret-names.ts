import { snakeCase } from '../ir/walk.js';

const MAY_BE_SECRET = /pass|pwd|secret|token|key|cred/i;
const SECRET =
  /(^|_)(pass(word|wd|phrase)|pwd|(db|admin|smtp|user)_pass|secret|(api|secret|private|access|signing|encryption|master|auth|jwt|aes)_?key|(api|auth|access|refresh|bearer|bot|secret|admin)_?token)$/;

/** Whole words count, so `compass` and `tokenizationId` are no secrets. */
export function isSecretName(name: string): boolean {
  return MAY_BE_SECRET.test(name) && SECRET.test(snakeCase(name));
}

const PLACEHOLDER =
  /^(your|my[-_]?(api|token)|enter|insert|replace|example|sample|dummy|fake|test|todo|none|null|true|false|required|optional|string|hidden|redacted)|[-_]here$|x{4}|\*{3}|\.{3}|^[<[{$%(]|^https?:|^\.?\/|example/i;

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text) || new Set(text).size < 3;
}

/** Tells a secret from a label, a message or the name of a field or variable. */
export function looksLikeSecret(name: string, text: string): boolean {
  if (text.length < 4 || text.length > 500 || /\s|[^ -~]/.test(text) || isPlaceholder(text))
    return false;
  const isIdentifier = /^[A-Za-z_.:#-]+$/.test(text);
  const isSame = snakeCase(text).replaceAll('_', '') === snakeCase(name).replaceAll('_', '');
  const isLabel =
    /^[A-Z_]+$|^Pass(word|phrase):?$|^(x-|current-|new-)|[.:#]/.test(text) && isIdentifier;
  const isOwnName = text === name || (isSame && isIdentifier && !/^(password|secret)$/.test(text));
  return !isLabel && !isOwnName;
}
