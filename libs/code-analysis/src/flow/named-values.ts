// Rules that go by the name that a value is given.
import { type Node, type Span, stringOf, writtenName } from '../ir/ir.js';
import { snakeCase, wordsOf } from '../ir/walk.js';
import { secretIn } from '../secrets/named.js';
import { kindOfName } from '../secrets/names.js';
import { isGuessed, isRandom } from '../values/taint.js';
import type { Value } from '../values/value.js';
import { checkFlow } from './check-flow.js';
import type { Run, Setting } from './run.js';

const MUST_BE_UNGUESSABLE =
  /(^|_)(token|secret|pass(word|wd|code|phrase)|pwd|nonce|salt|otp|pin|iv|csrf|captcha|cookie|session(id)?|credentials?|key|(verification|reset|auth|security|confirmation|invite|access|recovery)_code)(_|$)/;

/** Whoever guesses one of these is signed in. */
const SIGNS_IN =
  /(^|_)((reset|recovery|auth|session|remember(_me)?|login|access)_(token|code)|api_key|otp)$/;
/** The keys of a cache, or of the rows on a page. */
const IS_PLAIN_KEY = /^key$|(cache|row|item|sort|react|render|refresh|component|list|tab)_key$/;

function checkRandom(run: Run, name: string, value: Value, at: Span): void {
  const taint = value.taints.find(isRandom);
  const words = taint ? snakeCase(name) : '';
  if (taint && MUST_BE_UNGUESSABLE.test(words) && !IS_PLAIN_KEY.test(words)) {
    let first = taint.trail;
    while (first.previous) first = first.previous;
    // What went through a function that was not read may have given only a length.
    const isGrave = SIGNS_IN.test(words) && !isGuessed(taint) && !/#random/i.test(taint.key);
    const severity = isGrave ? 'HIGH' : undefined;
    run.report({ rule: 'weak-random', at: first.at.end > 0 ? first.at : at, severity });
  }
}

const READS_SETTING = /env|(config|settings)(\.get)?$/i;
const CONVERTS = /(bytes?|encode|Buffer\.from|String\.from|SecretStr|Secret\.new)$/i;

/** The literal itself, or the fallback in `process.env.X || 'literal'` and `getenv('X', 'literal')`. */
function writtenSecret(node: Node | undefined): Node | undefined {
  if (node?.kind === 'binary' && node.operator === '||') return writtenSecret(node.right);
  if (node?.kind === 'cast') return writtenSecret(node.value);
  if (node?.kind !== 'call') return node;
  const callee = writtenName(node);
  if (READS_SETTING.test(callee)) return node.args[1]?.value;
  // A conversion, such as `'literal'.encode()` or `Buffer.from('literal')`.
  if (node.callee.kind === 'member' && stringOf(node.callee.object))
    return node.args.length === 0 || CONVERTS.test(callee) ? node.callee.object : undefined;
  // The argument of `key.encode('cp1252')` names an encoding.
  const takesText = CONVERTS.test(callee) && !/(?<!coder|codec|base64)\.encode$/i.test(callee);
  return takesText ? writtenSecret(node.args[0]?.value) : undefined;
}

export function checkNamedValue({ run, at, name, owner, value, valueNode }: Setting): void {
  if (value.taints.length > 0) {
    checkRandom(run, `${/session|cookie/i.exec(owner)?.[0] ?? ''} ${name}`, value, at);
    if (/(^|[ .$_])session$/i.test(owner)) checkFlow(run, 'session', value, at);
    if (/resp\w*\.headers( |$)/i.test(owner))
      checkFlow(run, 'header', value, at, { needsSource: true });
  }
  const literal = kindOfName(name) ? writtenSecret(valueNode) : undefined;
  const text = stringOf(literal);
  if (!literal || !text) return;
  // A bare `secret` is a signing key where the code around it deals with sessions.
  const around = /^secret$/i.test(name) ? wordsOf(run.surroundings) : '';
  const match = secretIn({ name, owner: `${owner} ${around}`, value: text, at: literal });
  if (match) run.report(match);
}

export function checkResult(run: Run, value: Value, at: Span): void {
  checkRandom(run, run.functionName, value, at);
}
