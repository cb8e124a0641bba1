// Rules that go by the name that a value is given.
import { isSecretName, looksLikeSecret } from '../checks/secret-names.js';
import { type Node, type Span, stringOf, writtenName } from '../ir/ir.js';
import { snakeCase } from '../ir/walk.js';
import { isRandom } from '../values/taint.js';
import type { Value } from '../values/value.js';
import { checkFlow } from './check-flow.js';
import type { Run, Setting } from './run.js';

const MUST_BE_UNGUESSABLE =
  /(^|_)(token|secret|pass(word|wd|code|phrase)|pwd|nonce|salt|otp|pin|iv|csrf|captcha|cookie|session(id)?|credentials?|key|(verification|reset|auth|security|confirmation|invite|access|recovery)_code)(_|$)/;

function checkRandom(run: Run, name: string, value: Value, at: Span): void {
  const taint = value.taints.find(isRandom);
  const words = taint ? snakeCase(name) : '';
  const isPlainKey = /^(key|(cache|row|item|sort|react)_key)$/.test(words);
  if (taint && MUST_BE_UNGUESSABLE.test(words) && !isPlainKey) {
    let first = taint.trail;
    while (first.previous) first = first.previous;
    run.report({ rule: 'weak-random', at: first.at.end > 0 ? first.at : at });
  }
}

/** The literal itself, or the fallback in `process.env.X || 'literal'` and `getenv('X', 'literal')`. */
function writtenSecret(node: Node | undefined): Node | undefined {
  if (node?.kind === 'binary' && node.operator === '||') return node.right;
  if (node?.kind !== 'call') return node;
  if (/env/i.test(writtenName(node))) return node.args[1]?.value;
  // A conversion, such as `'literal'.encode()`.
  return node.callee.kind === 'member' && node.args.length === 0 ? node.callee.object : undefined;
}

export function checkNamedValue({ run, at, name, owner, value, valueNode }: Setting): void {
  if (value.taints.length > 0) {
    checkRandom(run, `${/session|cookie/i.exec(owner)?.[0] ?? ''} ${name}`, value, at);
    if (/(^|[ .$_])session$/i.test(owner)) checkFlow(run, 'session', value, at);
    if (/resp\w*\.headers( |$)/i.test(owner)) checkFlow(run, 'header', value, at, true);
  }
  const literal = isSecretName(name) ? writtenSecret(valueNode) : undefined;
  const secret = stringOf(literal);
  if (literal && secret && looksLikeSecret(name, secret)) {
    // Plain words are as often the name of a secret as the secret itself.
    run.report({
      rule: 'hardcoded-password',
      at: literal,
      secret,
      isWeak: /^[A-Za-z_-]+$/.test(secret),
    });
  }
}

export function checkResult(run: Run, value: Value, at: Span): void {
  checkRandom(run, run.functionName, value, at);
}
