import { languageOfPath } from '../languages/languages.js';
import type { Match } from '../rules/match.js';
import { type Assignment, findAssignments, findPasswordArguments } from './assignments.js';
import { findByFormat } from './formats.js';
import { decoded } from './judge.js';
import { secretIn } from './named.js';
import { kindOfName } from './names.js';
import { isPlaceholder } from './stand-ins.js';
import { strengthOf } from './strength.js';

/** In `settings` a value needs no quotes. In a `program`, a bare word is a variable. */
type Syntax = 'settings' | 'program' | 'parsed program';

const SETTINGS =
  /(^|\/)(\.?[\w-]+|\.env[^/]*|Dockerfile[^/]*)$|\.(env|ya?ml|properties|ini|cfg|cnf|conf|config|xml|plist|toml|sh|bash|zsh|bat|cmd|service|dockerfile|mdx?|rst|txt|example|sample|template|dist|j2)$/i;

/** Kubernetes and Helm use such names for the name of a Secret, or of an entry in it. */
const MAY_NAME_A_SECRET = /^(secretKey|secret|[a-z]+(?:[A-Z][a-z]+)*Secret)$/;
const STOCK_VALUE = /^(\d{3,8}|(admin|root|pass|password|secret|user)\d{0,4}!?)$/i;

function isUnguessable(value: string): boolean {
  const strength = strengthOf(decoded(value));
  return strength === 'random' || strength === 'strong';
}

function counts({ name, owner, value, form }: Assignment, syntax: Syntax): boolean {
  if (form === 'call') return true;
  if (form === 'bare' && syntax !== 'settings') {
    // A line of a shell or of `.env`, inside a string or a comment.
    return (
      /^[A-Z][A-Z\d_]+$/.test(name) && /^[\w+/=-]+$/.test(value) && strengthOf(value) === 'random'
    );
  }
  // The syntax tree finds the rest, and knows code from comments and text.
  if (syntax === 'parsed program') return strengthOf(value) === 'random';
  if (syntax === 'settings' && isPlaceholder(value)) return false;
  if (isUnguessable(value)) return true;
  const kind = kindOfName(name, owner);
  if (kind === 'signing') return name !== 'secretKey' || strengthOf(value) !== 'words';
  return kind === 'password' || (!MAY_NAME_A_SECRET.test(name) && strengthOf(value) !== 'words');
}

/** Outside a program's logic, `123456` is a default to replace more often than it is a leak. */
function tempered(match: Match, { name, owner, value, form }: Assignment): Match {
  const isDefault = form !== 'call' && STOCK_VALUE.test(decoded(value));
  return isDefault && match.severity === 'HIGH' && kindOfName(name, owner) !== 'signing'
    ? { ...match, severity: 'MEDIUM' }
    : match;
}

function find(text: string, syntax: Syntax): Match[] {
  const byFormat = findByFormat(text);
  if (/^kind: (Sealed|External)Secret$/m.test(text)) return byFormat;
  // A password in a connection string has been judged with its host.
  const judged = new Set(byFormat.map(({ at }) => at.end));
  const byName = [...findAssignments(text), ...findPasswordArguments(text)].flatMap((one) => {
    const isNew = !judged.has(one.at.end) && !/;\s?$/.test(one.form === 'bare' ? one.owner : '');
    const match = isNew && counts(one, syntax) ? secretIn(one) : undefined;
    return match ? [tempered(match, one)] : [];
  });
  return [...byFormat, ...byName];
}

const syntaxOf = (path: string): Syntax => (SETTINGS.test(path) ? 'settings' : 'program');

/** For any text file. Code, which is text with no path too, is left in part to its syntax tree. */
export function findSecrets(text: string, path = ''): Match[] {
  return find(text, path === '' || languageOfPath(path) ? 'parsed program' : syntaxOf(path));
}

/** For a piece of a file that nothing will parse, such as a hunk of a patch. */
export function findSecretsInExcerpt(text: string, path: string): Match[] {
  return find(text, syntaxOf(path));
}
