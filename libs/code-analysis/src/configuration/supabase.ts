// Supabase serves every table of the `public` schema to the holder of a key that is public by
// design, so row-level security is all that guards it.
import type { Level } from '#scoring';
import type { Span } from '../ir/ir.js';
import type { Match } from '../rules/match.js';

interface Statement {
  /** In lower case, with single spaces and no comments. */
  text: string;
  at: Span;
}

const TOKEN =
  /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|(\$[A-Za-z_]{0,40}\$)[^]*?(?:\1|$)|[^-/'"$;\s]+|\S/g;

/** `offset` is given for the body of a `do` block, whose statements run like any other. */
function statementsOf(sql: string, offset?: number): Statement[] {
  const statements: Statement[][] = [];
  const separator = offset === undefined ? /^;$/ : /^(;|begin|then)$/i;
  let current: Statement | undefined;
  for (const { 0: token, 1: tag, index } of sql.matchAll(TOKEN)) {
    const start = index + (offset ?? 0);
    if (tag && offset === undefined && current?.text === 'do')
      statements.push(statementsOf(token.slice(tag.length), start + tag.length));
    else if (separator.test(token)) current = undefined;
    else if (!/^(--|\/\*)/.test(token)) {
      if (!current) statements.push([(current = { text: '', at: { start, end: start } })]);
      current.text += (start > current.at.end ? ' ' : '') + token.toLowerCase();
      current.at.end = start + token.length;
    }
  }
  return statements.flat();
}

const NAME = String.raw`((?:"[^"]{1,99}"|\w{1,99})(?:\.(?:"[^"]{1,99}"|\w{1,99}))?)`;
const CREATE_TABLE = new RegExp(`^create table (?:if not exists )?${NAME}`);
const DROP_TABLE = new RegExp(`^drop table (?:if exists )?${NAME}`);
const SET_SECURITY = new RegExp(
  `^alter table (?:if exists )?(?:only )?${NAME} (enable|disable) row level security`,
);
const POLICY = new RegExp(`^(create|alter|drop) policy (?:if exists )?${NAME} on ${NAME}(.*)`, 's');

const tableNamed = (name = ''): string => name.replaceAll('"', '').replace(/^public\./, '');

const PERSONAL_TABLE =
  /(^|_)(users|accounts|customers|patients|orders|payments|invoices|transactions|messages|sessions|tokens|secrets|keys|subscriptions|contacts|leads)$/;

function severityOfOpenPolicy(table: string, clauses: string): Level | undefined {
  const [head = '', ...rest] = clauses.replaceAll('"', '').split(/ (?:using|with check) ?(?=\()/);
  const roles = / to (.*)/.exec(head)?.[1] ?? 'public';
  const condition = rest[0]?.replace(/[() ]|::text/g, '') ?? '';
  const isSignedIn = /^(select)?auth\.(role='authenticated'|uidisnotnull)$/.test(condition);
  const isOpen = isSignedIn || /^(true|1=1)$/.test(condition);
  if (!isOpen || head.includes(' as restrictive') || !/\b(public|anon|authenticated)\b/.test(roles))
    return undefined;
  const isAnonymous = !isSignedIn && /\b(public|anon)\b/.test(roles);
  const command = / for (\w+)/.exec(head)?.[1] ?? 'all';
  // Anyone may be meant to read a catalogue, or to send in a form.
  if (command === 'insert') return isAnonymous ? 'LOW' : undefined;
  if (command !== 'select') return isAnonymous ? 'HIGH' : 'MEDIUM';
  if (!PERSONAL_TABLE.test(table)) return undefined;
  return isAnonymous ? 'MEDIUM' : 'LOW';
}

function checkPolicy(
  table: string,
  clauses: string,
  at: Span,
  isServed: boolean,
): Match | undefined {
  if (/'user_metadata'|\{user_metadata,|raw_user_meta_data/.test(clauses))
    return { rule: 'policy-trusts-user-metadata', at };
  const severity = severityOfOpenPolicy(table, clauses);
  if (severity === 'HIGH') return { rule: 'open-database-rule', at, isWeak: !isServed };
  return severity && isServed
    ? { rule: 'open-database-rule', at, severity, isWeak: true }
    : undefined;
}

const SIGN_OF_SUPABASE =
  /supabase|\bauth\.(uid\(|users\b|jwt\(|role\()|\bto "?(anon|authenticated|service_role)\b/i;

/** Gives what is open at the end of the file, as a later statement can undo an earlier one. */
export function checkSql(sql: string, path: string): Match[] {
  const isSupabase = SIGN_OF_SUPABASE.test(path) || SIGN_OF_SUPABASE.test(sql);
  if (!isSupabase && !/row\s+level|policy/i.test(sql)) return [];
  const open = new Map<string, Match | undefined>();
  const setTable = (name: string | undefined, match?: Match): void => {
    // The API does not serve other schemas.
    if (name && !/\.(?!objects$)/.test(tableNamed(name))) open.set(tableNamed(name), match);
  };
  for (const { text, at } of statementsOf(sql)) {
    const [, secured, how] = SET_SECURITY.exec(text) ?? [];
    const [, verb, policy, table, clauses = ''] = POLICY.exec(text) ?? [];
    if (isSupabase)
      setTable(CREATE_TABLE.exec(text)?.[1], { rule: 'table-without-row-security', at });
    setTable(DROP_TABLE.exec(text)?.[1]);
    setTable(
      secured,
      how === 'disable' ? { rule: 'row-level-security-off', at, isWeak: !isSupabase } : undefined,
    );
    if (!verb) continue;
    const match =
      verb === 'create' ? checkPolicy(tableNamed(table), clauses, at, isSupabase) : undefined;
    open.set(`${tableNamed(table)} ${tableNamed(policy)}`, match);
  }
  return [...open.values()].filter((match) => match !== undefined);
}
