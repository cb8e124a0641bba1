// Ways to take over an account through what signs its user in, or through its reset link.
import { type FunctionNode, lastSegment, type Node, stringOf, writtenName } from '../ir/ir.js';
import { findAll, snakeCase, wordsOf } from '../ir/walk.js';
import type { Match } from '../rules/match.js';

const RESETS =
  /forgot|recover|reset\w*[_/]pass|pass\w*[_/]reset|reset_(token|link|code|url)|magic_link/;
const SIGNS_IN = /(auth|session|remember|login|access)_?(me_)?(token|key)|api_key/;

const DIGEST =
  /(^|\.)(md5|sha\d+|createHash|(hex)?digest|(urlsafe_)?b64encode|base64_encode|btoa)(hex)?(\.|$)/i;
const KNOWN_TO_OTHERS = /e-?mail|user_?(name|id)|\blogin\b|\b(time|now|timestamp|microtime)\b/i;
/** Whatever else may have gone into it, the token that is hashed in order to be stored included. */
const UNKNOWN_TO_OTHERS =
  /random|secret|salt|uuid|guid|hmac|nonce|_key\b|[a-z]Key\b|\bkey\b|passw|\btoken\b/i;

/** What the token is made of: the value itself, or all that its function does before giving it. */
function madeOf(node: Node): Node | undefined {
  if (node.kind === 'function')
    return /token|code/.test(snakeCase(node.name)) ? node.body : undefined;
  if (node.kind === 'assign')
    return /token/i.test(lastSegment(writtenName(node.target))) ? node.value : undefined;
  if (node.kind !== 'binary' || !/^[!=]=$/.test(node.operator)) return undefined;
  const isToken = (side: Node): boolean => /token$/i.test(wordsOf(side));
  return isToken(node.left) ? node.right : isToken(node.right) ? node.left : undefined;
}

function nameOf(node: Node): string {
  if (node.kind === 'function') return snakeCase(node.name);
  return node.kind === 'assign' ? snakeCase(writtenName(node.target)) : '';
}

function guessableTokens(owner: FunctionNode, isReset: boolean): Match[] {
  return findAll(owner, (node) => madeOf(node) !== undefined).flatMap((node): Match[] => {
    const parts = madeOf(node);
    if (!parts || !(isReset || SIGNS_IN.test(nameOf(node)))) return [];
    const digest = findAll(parts, (one) => one.kind === 'call' && DIGEST.test(writtenName(one))).at(
      0,
    );
    const words = digest ? wordsOf(parts) : '';
    const isGuessable = KNOWN_TO_OTHERS.test(words) && !UNKNOWN_TO_OTHERS.test(words);
    return digest && isGuessable ? [{ rule: 'guessable-token', at: digest }] : [];
  });
}

const HOST_HEADER = /^(http_)?(x[-_]forwarded[-_])?host$/i;

function readsHostHeader(node: Node): boolean {
  if (node.kind === 'member')
    return /^(req|request)\.(headers\.host|hostname)$/.test(writtenName(node));
  if (node.kind !== 'call' && node.kind !== 'index') return false;
  const key = node.kind === 'call' ? node.args[0]?.value : node.index;
  const name = key && (stringOf(key) ?? lastSegment(writtenName(key)));
  return (
    HOST_HEADER.test(name ?? '') && /header|_SERVER|META|^req\w*\.get$/i.test(writtenName(node))
  );
}

function linksFromHostHeader(owner: FunctionNode): Match[] {
  if (!/mail|send/i.test(wordsOf(owner.body))) return [];
  return findAll(owner.body, readsHostHeader)
    .slice(0, 1)
    .map((at) => ({ rule: 'reset-link-from-host', at }));
}

const takesRequest = (node: Node): boolean =>
  node.kind === 'function' &&
  node.parameters.some(({ target }) => /^req(uest)?$/.test(writtenName(target)));

/** A file about resetting passwords gives its purpose to a function such as `generate_token`. */
export function checkRecovery(node: FunctionNode, path: string): Match[] {
  // The handlers that a function sets up have nothing to do with each other.
  if (findAll(node.body, takesRequest).length > 0) return [];
  const addresses = findAll(node, (one) => stringOf(one)?.includes('/') === true).map(stringOf);
  const names = [node.name, path, ...addresses].map((one = '') => snakeCase(one)).join(' ');
  const isReset =
    RESETS.test(names) || (/(^|[ _])reset([ _]|$)/.test(names) && /passw/i.test(wordsOf(node)));
  return [...guessableTokens(node, isReset), ...(isReset ? linksFromHostHeader(node) : [])];
}
