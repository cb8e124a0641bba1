// Rules that need only the form of the code.
import {
  type FunctionNode,
  lastSegment,
  type Node,
  type NodeOf,
  stringOf,
  writtenName,
} from '../ir/ir.js';
import { findAll, snakeCase, walk, wordsOf } from '../ir/walk.js';
import type { Match } from '../rules/match.js';
import { looksLikeSecret } from '../secrets/judge.js';
import { isSecretName } from '../secrets/names.js';
import { checkRecovery } from './account-recovery.js';

const PUBLIC_SECRET =
  /^(NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|NUXT_PUBLIC)_(?!DEMO)\w*(SECRET|SERVICE_ROLE|PRIVATE_KEY|PASSWORD|DATABASE_URL|(OPENAI|ANTHROPIC|GEMINI|GROQ|OPENROUTER)\w*_KEY)/;
const CALLER =
  /^((current|logged_in|requesting|acting|authenticated|auth|session)_\w+|(requester|requestor|caller|actor|viewer)(_\w+)?|(\w+_)?role|is_admin)$/;
const PERSON = /user|usr|id$|role|admin|member|account|requester|requestor|caller|actor|viewer/;

function unusedParameters(node: FunctionNode): string[] {
  const names = node.parameters.flatMap(({ target, initial, decorators }) =>
    // One that the framework supplies may be there only to make it run a check.
    target.kind === 'name' && !initial && !decorators?.length && !target.name.startsWith('_')
      ? [target.name]
      : [],
  );
  const suspects = names.filter((name) =>
    /sig|user|usr|role|admin|request|caller|actor|viewer|_id/i.test(name),
  );
  if (suspects.length === 0 || names.length < 2 || node.decorators.length > 0 || node.name === '')
    return [];
  const used = new Set(wordsOf(node.body).split(' '));
  const isStub = !names.some((name) => used.has(name));
  return isStub ? [] : suspects.filter((name) => !used.has(name)).map(snakeCase);
}

function ofFunction(node: FunctionNode): Match[] {
  const matches: Match[] = [];
  const at = { start: node.start, end: node.parameters.at(-1)?.target.end ?? node.end };
  const unused = unusedParameters(node);
  if (unused.some((name) => CALLER.test(name) && PERSON.test(name)))
    matches.push({ rule: 'unchecked-caller', at });
  if (unused.some((name) => /(^|_)signature$|_sig$/.test(name)))
    matches.push({ rule: 'unchecked-signature', at });
  const exemption = node.decorators.find((one) => /csrf[_.]exempt$/.test(writtenName(one)));
  if (exemption) matches.push({ rule: 'csrf-disabled', at: exemption });
  if (node.name === 'checkServerTrusted' && wordsOf(node.body) === '')
    matches.push({ rule: 'tls-verification-off', at });
  return matches;
}

/** `password` for both `user.password` and `user['password']`. */
function nameOf(node: Node): string | undefined {
  return node.kind === 'index' ? stringOf(node.index) : lastSegment(writtenName(node));
}

function ofComparison(node: NodeOf<'binary'>, isInBrowser: () => boolean): Match[] {
  const secret = stringOf(node.right);
  const name = secret && nameOf(node.left);
  if (!secret || !name || !isSecretName(name) || !looksLikeSecret(name, secret)) return [];
  return [{ rule: isInBrowser() ? 'client-side-auth' : 'hardcoded-password', at: node, secret }];
}

function readsRoleFromStorage(node: Node): boolean {
  if (node.kind !== 'call' || !/(local|session)Storage\.getItem$/.test(writtenName(node)))
    return false;
  return /admin|role|logged_?in|authenticated/i.test(stringOf(node.args[0]?.value) ?? '');
}

export function checkShapes(program: Node, text: string, path: string): Match[] {
  const matches: Match[] = [];
  const isInBrowser = (): boolean => /\b(useState|document|localStorage)\b/.test(wordsOf(program));
  const usesStorage = text.includes('Storage.getItem');
  const hasTokens = /reset|forgot|recover|token|api_?key/i.test(text);
  walk(program, (node) => {
    if (node.kind === 'function' && hasTokens) matches.push(...checkRecovery(node, path));
    if (node.kind === 'function') matches.push(...ofFunction(node));
    else if (node.kind === 'binary' && /^[!=]=$/.test(node.operator))
      matches.push(...ofComparison(node, isInBrowser));
    else if (node.kind === 'member' && PUBLIC_SECRET.test(node.name))
      matches.push({ rule: 'secret-in-browser-bundle', at: node });
    else if (node.kind === 'if' && usesStorage) {
      matches.push(
        ...findAll(node.test, readsRoleFromStorage).map((at): Match => ({
          rule: 'client-side-auth',
          at,
        })),
      );
    } else if (/\sdisable row level security/i.test(stringOf(node) ?? '')) {
      matches.push({ rule: 'row-level-security-off', at: node });
    }
  });
  return matches;
}
