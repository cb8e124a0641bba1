// Finds `name = value` in text of any syntax. Each search starts at a word such as "password" and
// looks a bounded way around it, so the time is linear in the length of the text.
import { MAX_SECRET_LENGTH } from './judge.js';
import type { NamedValue } from './named.js';
import { kindOfName } from './names.js';

export interface Assignment extends NamedValue {
  form: 'quoted' | 'bare' | 'call';
}

const MAX_NAME_LENGTH = 80;
const OWNER_REACH = 120;

const NAME_END = /(?:pass|pwd|secret|token|key|cred|auth|pepper)[\w-]{0,24}(?![\w-])/gi;
const NAME_CHARACTER = /[\w.-]/;

/** What stands between a name and its value. A quote may be escaped, as in a notebook. */
const LINKS = [
  // name = v, "name": v, name => v, x["name"] = v, name: String = v, ${NAME:-v}
  /(?:\\?["'])?\]?[ \t]{0,40}(?:: ?(?:String|string|str|&str)\?? ?=|:-|=>|[:?]?=(?![=~])|:(?![:?+]))[ \t]{0,40}/y,
  // Kubernetes, Postman and XML, which give the name and the value in fields of their own.
  /["']?,?\s{1,60}["']?value["']? ?[:=] ?/y,
  // A Terraform variable.
  /" \{\s{1,20}(?:(?:type|description|sensitive) [^\n]{1,200}\n\s{0,20}){0,3}default {1,20}= /y,
  // An XML element or a property list.
  /(?:<\/key>\s{0,40}<string)?>(?=[^<\s]{1,500}<\/)/y,
];
const CALL_LINK = /["'], ?(?:default ?[=:] ?)?(?=["'])/y;
const SETTING_CALL =
  /\b(?:define|\w*env\w*(?:\.\w+)?|set(?:Property|default)|getProperty|config)\( ?["']$/i;
const SPACE_LINK = /[ \t]{1,40}/y;
const TAKES_NEXT_WORD = /(?:^|\n)(?:ENV |[ \t]*(?=requirepass))$|\blogin \S+\s+$/;

const QUOTED = /[bru@]?(\\?["'`])((?:(?!\1)[^\n]){0,501})\1/y;
const BARE_WORD = /[^\s"'`<\\]{1,501}/y;
/** `${NAME:-value}` in a shell or Compose, and `${name:value}` in Spring. */
const WITH_DEFAULT = /^(\$\{[\w.-]+:[-=]?)([^?{}][^{}]*)\}$/;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function startOfName(text: string, within: number): number {
  let start = within;
  while (within - start < MAX_NAME_LENGTH && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  // The `n` of an escaped line break is no part of the name.
  return text[start - 1] === '\\' && start < within ? start + 1 : start;
}

type Written = Pick<Assignment, 'value' | 'at' | 'form'>;

function written(value: string, start: number, form: Assignment['form']): Written {
  const [, variable = '', fallback = value] = WITH_DEFAULT.exec(value) ?? [];
  const from = start + variable.length;
  return { value: fallback, at: { start: from, end: from + fallback.length }, form };
}

function valueAt(text: string, at: number, before: string): Written | undefined {
  const quoted = matchAt(QUOTED, text, at);
  if (quoted) {
    const [whole, quote = '', value = ''] = quoted;
    // In `"password=" + input + "&"` the quote ends a string.
    if (/^\s*[+.,;)]\s|^\s*\+.*\+\s*$/.test(value)) return undefined;
    // In a shell, that is a command.
    if (quote === '`' && value.includes(' ')) return undefined;
    return written(value, at + whole.length - quote.length - value.length, 'quoted');
  }
  const word = matchAt(BARE_WORD, text, at)?.[0];
  if (!word || word.length > MAX_SECRET_LENGTH) return undefined;
  const inVariable = before.endsWith('${') ? /\}.*/ : /[,;]$/;
  const value = word.replace(/[?&]$/.test(before) ? /[&)].*/ : inVariable, '');
  // A word that more words follow is the start of a sentence, unless it is part of a command.
  const isProse =
    text[at - 1] === ' ' &&
    /^ +[^\s#\\&|;-]/.test(text.slice(at + word.length, at + word.length + 4));
  return isProse ? undefined : written(value, at, 'bare');
}

function valueAfter(text: string, name: string, end: number, before: string): Written | undefined {
  const call = matchAt(CALL_LINK, text, end);
  if (call && SETTING_CALL.test(before)) {
    const value = valueAt(text, end + call[0].length, before);
    return value && { ...value, form: 'call' };
  }
  for (const pattern of LINKS) {
    const link = matchAt(pattern, text, end);
    if (link) return valueAt(text, end + link[0].length, before);
  }
  const isCommandWord = /^--[\w-]+$|^requirepass$/.test(name) || TAKES_NEXT_WORD.test(before);
  const space = isCommandWord ? matchAt(SPACE_LINK, text, end) : null;
  if (!space || text[end + space[0].length] === '-') return undefined;
  return valueAt(text, end + space[0].length, before);
}

export function* findAssignments(text: string): Generator<Assignment> {
  for (const found of text.matchAll(NAME_END)) {
    const end = found.index + found[0].length;
    if (!/["'\\\s:=>\]?]/.test(text.charAt(end))) continue;
    const start = startOfName(text, found.index);
    const name = text.slice(start, end);
    // A route or a file, such as `users/update-password`.
    if (text[start - 1] === '/' && /^[a-z-]+$/.test(name) && /\w/.test(text.charAt(start - 2)))
      continue;
    const owner = text.slice(Math.max(start - OWNER_REACH, 0), start);
    const value = valueAfter(text, name, end, owner);
    if (value && kindOfName(name)) yield { name, owner, ...value };
  }
}

/** Calls and commands whose argument is a password. The last group is that password. */
const TAKES_PASSWORD = [
  /\b(?:(?:bcrypt|bcryptjs|argon2)\.(?:hash|hashSync|hashpw|GenerateFromPassword)|generate_password_hash|make_password|password_hash|set_password|Hash::make|bcrypt|[pP]asswordEncoder(?:\(\))?\.encode)\( ?(?:b|\[\]byte\()?(["'])([^"'\n]{3,100})\1/dg,
  /(?:[uU]serManager\.CreateAsync\(\w{1,40}|\bcreate_(?:super)?user\([^,()\n]{1,80},[^,()\n]{1,80}), ?(["'])([^"'\n]{3,100})\1\)/dg,
  /\b(?:IDENTIFIED BY|(?:WITH|LOGIN|ENCRYPTED) PASSWORD(?: ?=)?) (')([^'\n]{3,100})'/dgi,
  /\bcurl [^\n]{0,200}?(?:-u|--user) (["']?)[\w.@-]{1,60}:([^\s"']{3,100})/dg,
  /\b(?:sshpass -p ?|(?:mysql|mysqldump|mariadb) [^\n]{0,100}?(?<= )-p|docker login [^\n]{0,100}?-p )(["']?)([^\s"']{3,100})/dg,
];

export function* findPasswordArguments(text: string): Generator<Assignment> {
  for (const pattern of TAKES_PASSWORD) {
    for (const found of text.matchAll(pattern)) {
      const start = found.indices?.[2]?.[0] ?? found.index;
      yield { name: 'password', owner: '', ...written(found[2] ?? '', start, 'call') };
    }
  }
}
