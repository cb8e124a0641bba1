// Conditions that the tables of several languages share.
import type { Node } from '../ir/ir.js';
import { wordsOf } from '../ir/walk.js';
import { hasSqlClause, isHtml, isSqlStatement } from '../values/contexts.js';
import type { CallSite, SettingSite } from '../values/sites.js';
import { guessed, isFromRequest } from '../values/taint.js';
import {
  carrying,
  choicesOf,
  CLEAN,
  HOLE,
  mapTaints,
  stringIn,
  textOf,
  type Value,
} from '../values/value.js';
import type { When } from './rows.js';

export const always: When = () => true;
export const not =
  (when: When): When =>
  (call) =>
    !when(call);
export const both =
  (first: When, second: When): When =>
  (call) =>
    first(call) && second(call);
export const either =
  (first: When, second: When): When =>
  (call) =>
    first(call) || second(call);

export const on =
  (names: RegExp): When =>
  ({ path, written }) =>
    names.test(`${path} ${written}`);
export const argumentsSay =
  (words: RegExp): When =>
  ({ node }) =>
    words.test(wordsOf(node));

type CodeTest = (event: CallSite | SettingSite) => boolean;

const answers = new WeakMap<Node, Map<string, boolean>>();

/** Answers are kept, or a long function would be searched once for each call in it. */
function codeSays(node: Node, words: RegExp): boolean {
  const known = answers.get(node) ?? new Map<string, boolean>();
  const name = node.kind === 'function' ? node.name : '';
  const question = String(words);
  const answer = known.get(question) ?? words.test(`${name} ${wordsOf(node)}`);
  answers.set(node, known.set(question, answer));
  return answer;
}

export function functionSays(words: RegExp): CodeTest {
  return ({ run }) => codeSays(run.surroundings, words);
}

export function fileSays(words: RegExp): CodeTest {
  return ({ run }) => codeSays(run.program, words);
}

/** A reply of another type, or one that is downloaded, is not run as a page. */
export const isNotPage = functionSays(
  /text\/(plain|csv|event-stream)|application\/(json|pdf|octet|zip|x-)|(image|audio|video)\/(?!svg)|Content-Disposition|\battachment\b|application\/vnd\./i,
);

/** The function goes on to test what kind of class or method it was given. */
export const testsType = functionSays(
  /respond_to\?|is_a\?|ancestors|descendants|issubclass|isAssignableFrom|is_subclass_of|NameError/,
);

/** The function keeps an upload, and never looks at its type. */
export const takesAnyFile =
  (upload: (call: CallSite) => Value | undefined): When =>
  (call) =>
    upload(call)?.taints.some(isFromRequest) === true &&
    !functionSays(
      /allowed|ext(ension|name)?s?\b|mime|content_?type|ends_?with|suffix|valid|getimagesize|\bjpe?g\b/i,
    )(call);

export const argumentIs =
  (index: number, pattern: RegExp): When =>
  ({ args }) =>
    choicesOf(args[index]).some((text) => pattern.test(text));

/** A named argument, or a field of a record that is passed. */
export function option({ named, args }: CallSite, name: string): Value | undefined {
  return named.get(name) ?? args.map(({ fields }) => fields?.get(name)).find(Boolean);
}

export const isOn =
  (name: string): When =>
  (call) =>
    Boolean(option(call, name)?.constant);
export const lacks =
  (name: string): When =>
  (call) => {
    const value = option(call, name);
    const isOpen = call.node.args.some((one) => one.value.kind === 'spread');
    return value ? value.constant === false : !isOpen;
  };

export const isTrue = ({ value }: SettingSite): boolean => value.constant === true;
export const isFalse = ({ value }: SettingSite): boolean =>
  value.constant === false || value.constant === 0;
export const says =
  (words: RegExp) =>
  ({ value, valueNode }: SettingSite): boolean =>
    words.test(stringIn(value) ?? (valueNode ? wordsOf(valueNode) : ''));
export const of =
  (owners: RegExp, when: (setting: SettingSite) => boolean = () => true) =>
  (setting: SettingSite): boolean =>
    owners.test(setting.owner) && when(setting);

export function isBelow(limit: number, index = 0): When {
  return ({ args }) => Number(args[index]?.constant ?? limit) < limit;
}

/** Written in the code, or an array that was made and never filled. */
export function isFixed(value: Value | undefined): boolean {
  if (value?.items?.length)
    return !value.rest && value.items.every((item) => item.constant !== undefined);
  return Boolean(stringIn(value));
}

export function fixed(index: number, name = ''): When {
  return (call) => {
    const value = call.named.get(name) ?? call.args[index];
    const isFilled = functionSays(
      /nextBytes|random|rand\b|Fill|GetBytes|ReadFull|arraycopy|copy|read/i,
    );
    return isFixed(value) || (value?.path?.startsWith('new array') === true && !isFilled(call));
  };
}

/** Lets others write, or with `mask` do more. */
export function modeAllows(index: number, mask = 0o002): When {
  return ({ args }) => {
    const mode = args[index]?.constant;
    return ((typeof mode === 'string' ? parseInt(mode, 8) : Number(mode ?? 0)) & mask) !== 0;
  };
}

const DATABASE =
  /sql|db|database|cur(sor)?\b|conn|pool|stmt|statement|jdbc|knex|sequelize|pg\b|pdo|\btx\b|entitymanager|\bcr\b/i;

/** For method names that other libraries use too: the text or the receiver must say that it is SQL. */
export const isSql: When = (call) => {
  const texts = call.args.slice(0, 3).map((value) => textOf(value.fields?.get('text') ?? value));
  const isOnDatabase = on(DATABASE)(call) && !call.args[0]?.fields && !on(/RegExp/)(call);
  return (
    texts.some(isSqlStatement) ||
    (isOnDatabase && (texts.some(hasSqlClause) || /^(exec|query|prep)/.test(call.name)))
  );
};

export const hasText: When = ({ args }) => args[0]?.text !== undefined && !args[0].items;
export const writesHtml: When = ({ args }) => args.some((value) => isHtml(textOf(value)));

const SHELL =
  /(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh|python\d?|node|perl|ruby|ssh)(\.exe)?$/i;

const isShell = (value: Value | undefined): boolean =>
  choicesOf(value).some((one) => SHELL.test(one));

function wordsIn(argument: Value): Value[] {
  const { items, fields, rest } = argument;
  // Of a list whose order was lost, any word may be the program.
  if (items) return rest ? [...items, items.length ? rest : mapTaints(rest, guessed)] : [...items];
  // A record holds options.
  return fields ? [] : [argument];
}

/** In a list of arguments, only the program is dangerous, unless that is a shell. */
export function commandParts({ args, named }: CallSite, skip = 0): Value[] {
  const given = args.length > 0 ? args.slice(skip) : [named.get('args') ?? CLEAN];
  const words = given.flatMap(wordsIn);
  const [program] = words;
  const hasScript = words.some((word) =>
    choicesOf(word).some((one) => /^(-c|\/c|-e|-command)$/i.test(one)),
  );
  if (isShell(program) && (hasScript || words.length <= 2)) return words;
  // A caller that names the program is running what it means to run.
  const chosen = program?.taints.filter(
    ({ origin, before }) =>
      /request|model|tool/.test(origin) || (origin !== 'unknown' && before.includes(' ')),
  );
  return [{ ...carrying(chosen ?? []), text: program?.text ?? HOLE }];
}

/** The format, if it is data from end to end and not a text that has data built in. */
export const wholeFormat = ({ args: [format] }: CallSite): Value[] =>
  format && !format.text ? [format] : [];

/** The address among a request's options, or the argument itself. */
export function address(index = 0) {
  return (call: CallSite): (Value | undefined)[] => {
    const given = call.args[index];
    const keys = ['url', 'uri', 'host', 'hostname', 'baseURL'];
    return [
      given?.fields ? undefined : given,
      ...keys.map((key) => call.named.get(key) ?? given?.fields?.get(key)),
    ];
  };
}

/** Data that may be an object with operators in it, and code in `$where`. */
export function filterParts({ args: [filter], run }: CallSite): Value[] {
  if (!filter) return [];
  const values = filter.fields ? [...filter.fields.values(), filter.rest ?? CLEAN] : [filter];
  const isStructured = /body|json|_POST|_GET|params\b(?!\.)/i;
  const objects = values
    .filter((value) => value.text === undefined && !value.fields)
    .flatMap(({ taints }) => taints)
    .filter(
      ({ key }) =>
        !key.includes('#') && (isStructured.test(key) || (run.isJavaScript && /query/.test(key))),
    );
  return [carrying(objects), filter.text ? filter : CLEAN];
}

/** The whole of a request's body, not fields picked from it. */
export function wholeBodies({ args, named }: CallSite): Value[] {
  // Any other named argument is one field, whatever it holds.
  const given = [...args, named.get('data'), named.get('defaults')].filter(
    (one) => one !== undefined,
  );
  const values = given.map((value) => value.fields?.get('data') ?? value);
  const taints = values.flatMap(({ fields, rest, text, taints }) => {
    if (fields) return rest?.taints ?? [];
    return text ? [] : taints;
  });
  const isWhole =
    /(^|[.#$_])(body|json|form|POST|data|all|input|params|REQUEST)(#(to_?dict|dict|copy|parse|loads|to_unsafe_h))*$|^params\.\w+#to_unsafe_h$/i;
  // In Rails, `params[:user]` is the form.
  const isForm = (key: string): boolean => named.size === 0 && /^params\.\w+$/.test(key);
  return [
    carrying(
      taints.filter(
        ({ key }) => (isWhole.test(key) && !/^form\.\w+\.data/.test(key)) || isForm(key),
      ),
    ),
  ];
}
