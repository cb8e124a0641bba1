// Checks in the scanned code. Each gives a value that says what is shown if it is true or false.

import { bits, EVERYTHING, safeLacking } from '../values/hazards.js';
import { patternIn, traitsOfMatch, traitsOfNoMatch } from '../values/patterns.js';
import { bothFacts, type Facts, isKnownSource, rootKey, type Taints } from '../values/taint.js';
import {
  choicesOf,
  CLEAN,
  constant,
  HOLE,
  stringIn,
  taintsOf,
  textOf,
  type Value,
} from '../values/value.js';
import type { Call, Model } from './run.js';

const ADDRESS = bits('ssrf', 'redirect');
const FILE = bits('path', 'include');
const NORMALISED = bits('normalised');

const HOST = /[.#](get_?)?(host(_?(name|str))?|netloc|authority|domain|origin|parse_url)\b/i;

/** Parts of some data that, once checked, vouch for the whole of it. */
const VOUCHING_PARTS: [RegExp, number][] = [
  [HOST, ADDRESS],
  [/#commonpath|#commonprefix|#(get_?)?parent|#dirname|\.parents?$/i, FILE],
  [/#syntax tree/, bits('code')],
];

/** The traits, for the data that the taints were computed from. */
export function showing(taints: Taints, traits: number): Facts | undefined {
  if (taints.length === 0 || traits === 0) return undefined;
  return new Map(taints.map(({ key }) => [rootKey(key), traits]));
}

/** The data is one of a fixed set. */
export function pinned(taints: Taints, traits = EVERYTHING): Facts {
  const facts = new Map<string, number>();
  for (const { key } of taints) {
    facts.set(key, traits);
    for (const [part, vouched] of VOUCHING_PARTS) {
      const start = key.search(part);
      if (start > 0) facts.set(rootKey(key.slice(0, start)), vouched);
    }
  }
  return facts;
}

const test = (ifTrue?: Facts, ifFalse?: Facts): Value => ({ taints: [], ifTrue, ifFalse });

export function negated(value: Value): Value {
  return test(value.ifFalse, value.ifTrue);
}

/**
 * The attacker has less control of `reference` than of `subject`, and neither is derived from the
 * other.
 */
function isReferenceFor(reference: Value, subject: Value): boolean {
  return reference.taints.every(
    (one) =>
      !isKnownSource(one) && subject.taints.some(({ key }) => rootKey(key) !== rootKey(one.key)),
  );
}

function comparedWith(subject: Value, reference: Value): Value | undefined {
  const { constant: known } = reference;
  if (known === 0 && subject.path === 'position') return subject.rest;
  if (subject.ifTrue ?? subject.ifFalse) {
    // A search gives -1, false, zero or null when it finds nothing.
    if (known === true || known === 1) return test(subject.ifTrue, subject.ifFalse);
    if (known === false || known === null || known === -1 || known === 0) return negated(subject);
  }
  if (subject.taints.length === 0 || known === null) return undefined;
  if (reference.taints.length === 0) return test(pinned(subject.taints));
  const isVouching = subject.taints.some(({ key }) => VOUCHING_PARTS.some(([p]) => p.test(key)));
  const isBaseName = subject.taints.every(({ safe }) => (safe & FILE) === FILE);
  if (isBaseName) return test(showing(reference.taints, FILE));
  return isVouching ? test(pinned(subject.taints)) : undefined;
}

export function equality(left: Value, right: Value): Value {
  if (left.constant !== undefined && right.constant !== undefined) {
    const isComparable = typeof left.constant === typeof right.constant;
    return isComparable ? constant(left.constant === right.constant) : CLEAN;
  }
  return comparedWith(left, right) ?? comparedWith(right, left) ?? CLEAN;
}

export function membership(container: Value, element: Value): Value {
  const [whole, piece] = [stringIn(container), stringIn(element)];
  if (whole !== undefined && piece !== undefined) return constant(whole.includes(piece));
  if (container.taints.some(({ key }) => key.endsWith('.parents'))) {
    return test(pinned(container.taints));
  }
  if (element.taints.length === 0) {
    const pieces = choicesOf(element);
    const isSeparator = /sep(arator)?(char)?$/i.test(element.path ?? '');
    const ifFalse = showing(container.taints, safeLacking(isSeparator ? ['/'] : pieces));
    return test(undefined, ifFalse);
  }
  return isReferenceFor(container, element) ? test(pinned(element.taints)) : CLEAN;
}

function prefix(subject: Value = CLEAN, start: Value = CLEAN): Value {
  const text = textOf(start.items?.[0] ?? start);
  if (text.startsWith('..')) return test(undefined, showing(subject.taints, FILE));
  if (text === '//') return test(undefined, showing(subject.taints, bits('redirect')));
  if (/^https?:\/\/[^/]+\//.test(text)) return test(showing(subject.taints, ADDRESS));
  // Without normalising first, `base/../x` starts with the base too.
  const resolved = subject.taints.filter(({ safe }) => safe & NORMALISED);
  const isDirectory = text.includes(HOLE) || text.length > 1;
  return test(isDirectory ? showing(resolved, FILE) : undefined);
}

function suffix(subject: Value = CLEAN, end: Value = CLEAN): Value {
  const hosts = subject.taints.filter(({ key }) => HOST.test(key));
  // Without the dot, `evil-example.com` ends with `example.com`.
  const text = textOf(end.items?.[0] ?? end);
  return text.startsWith('.') || text === HOLE ? test(pinned(hosts, ADDRESS)) : CLEAN;
}

/** A method's receiver and first argument, or the first two arguments of a function. */
function operands({ receiver, args, path }: Call): [Value | undefined, Value | undefined] {
  const isFunction =
    !receiver || /(^|\.)(strings|slices|bytes|_|lodash|\w*Utils?|Str|Objects)\.\w+$/.test(path);
  return isFunction ? [args[0], args[1]] : [receiver, args[0]];
}

function contains(call: Call): Value {
  const [container = CLEAN, element = CLEAN] = operands(call);
  return membership(container, element);
}

function position(call: Call): Value {
  return { ...contains(call), path: 'position', rest: prefix(...operands(call)) };
}

function matching(call: Call): Value | undefined {
  const { name, run, receiver, args } = call;
  const isDelimited = run.language === 'php';
  const holder = [receiver, ...args].find((one) => one?.regex) ?? args.find((one) => stringIn(one));
  const pattern = patternIn(holder, isDelimited);
  // Java's matcher holds both the pattern and the text.
  const subject = taintsOf([receiver, ...args.slice(0, 2)]);
  if (!pattern) {
    // A pattern that cannot be read may let anything through.
    const isTest = name !== 'search' && /^[A-Z_]{3,}\.|(regex|pattern)\w*\./i.test(call.written);
    return isTest ? test(showing(subject, bits('vouched'))) : undefined;
  }
  const isWhole = name === 'fullmatch' || name === 'matches';
  const isAtStart = isWhole || (name === 'match' && run.language === 'py');
  // In Ruby, ^ and $ match at every line.
  const flags = run.language === 'rb' && pattern.pattern.startsWith('^') ? 'm' : pattern.flags;
  const traits = traitsOfMatch({ ...pattern, flags }, { start: isAtStart, end: isWhole });
  const hasFixedHost = /^(\^|\\A)?https\??:(\\?\/){2}[^*+]*[a-z]\\?\//.test(pattern.pattern);
  const shown = traits | (hasFixedHost ? ADDRESS : 0);
  return {
    taints: subject.map((one) => ({ ...one, safe: one.safe | traits })),
    ifTrue: shown === 0 ? undefined : bothFacts(showing(subject, shown), pinned(subject, shown)),
    ifFalse: isAtStart ? undefined : showing(subject, traitsOfNoMatch(pattern)),
  };
}

function typeCheck({ args: [subject = CLEAN], node }: Call): Value {
  const type = node.args[1]?.value;
  const name = type?.kind === 'name' ? type.name : '';
  if (/^(int|float|bool)$/.test(name)) return test(pinned(subject.taints));
  const trees = subject.taints.filter(({ key }) => key.includes('#syntax tree'));
  return test(name === 'str' ? showing(subject.taints, bits('nosql')) : pinned(trees));
}

export const GUARDS: Record<string, Model> = {
  [`includes contains has containskey has_key contains_key include? key? has_key? member?
    hasownproperty str_contains containsvalue`]: contains,
  'exclude?': (call) => negated(contains(call)),
  'in_array array_key_exists array_search': ({ args }) =>
    membership(args[1] ?? CLEAN, args[0] ?? CLEAN),
  'in? issubset': ({ receiver = CLEAN, args }) => membership(args[0] ?? CLEAN, receiver),
  presence_in: ({ receiver = CLEAN, args: [choices = CLEAN] }) =>
    isReferenceFor(choices, receiver) ? CLEAN : undefined,
  containsany(call) {
    const [subject = CLEAN, characters] = operands(call);
    return test(undefined, showing(subject.taints, safeLacking([...(stringIn(characters) ?? '')])));
  },
  'indexof strpos stripos strstr strncmp': position,
  'equals equalsignorecase equalfold eql? eq': (call) => {
    const [left = CLEAN, right = CLEAN] = call.args.length > 1 ? call.args : operands(call);
    return equality(left, right);
  },
  'startswith starts_with start_with? hasprefix str_starts_with': (call) =>
    prefix(...operands(call)),
  'endswith ends_with end_with? hassuffix str_ends_with': (call) => suffix(...operands(call)),
  'test match match? matches fullmatch search ismatch is_match matchstring preg_match': matching,
  isinstance: typeCheck,
  'isnan is_nan': ({ args }) => test(undefined, pinned(taintsOf(args))),
  'is_err is_none': ({ receiver = CLEAN }) => negated(receiver),
  'is_ok is_some': ({ receiver = CLEAN }) => test(receiver.ifTrue, receiver.ifFalse),
};
