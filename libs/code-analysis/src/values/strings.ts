import { stringOf, writtenName } from '../ir/ir.js';
import { wordsOf } from '../ir/walk.js';
import { bits, EVERYTHING, safeLacking } from './hazards.js';
import { patternIn, traitsOfNoMatch } from './patterns.js';
import type { CallSite } from './sites.js';
import { isRandom, narrowed, union, withBefore, withTraits } from './taint.js';
import {
  carrying,
  choicesOf,
  CLEAN,
  constant,
  HOLE,
  listOf,
  stringIn,
  taintsOf,
  textOf,
  type Value,
} from './value.js';

const MAX_CONSTANT_LENGTH = 4000;

/** The start of a string tells what it is, and its end what the next piece lands in. */
function shorten(text: string, keep: number): string {
  return text.length <= 2 * keep ? text : text.slice(0, keep) + text.slice(-keep);
}

export function concat(pieces: readonly Value[]): Value {
  let [text, taints, isConstant] = ['', CLEAN.taints, true];
  for (const piece of pieces) {
    const front = shorten(text, 100);
    const placed = withBefore(piece.taints, (before) => shorten(front + before, 100));
    taints = union(taints, placed);
    text += textOf(piece);
    isConstant &&= piece.constant !== undefined && text.length <= MAX_CONSTANT_LENGTH;
    if (!isConstant) text = shorten(text, 400);
  }
  return isConstant ? constant(text) : { taints, text };
}

export function joinWith(separator: Value, pieces: readonly Value[]): Value {
  return concat(pieces.flatMap((piece, index) => (index === 0 ? [piece] : [separator, piece])));
}

const PLACEHOLDERS = {
  percent: /%%|%(?:\((\w+)\)|[<{](\w+)[>}]|(\d+)\$)?[-+ #0-9.]*([a-zA-Z])/g,
  braces: /\{\{|\}\}|\{(\w*)[^{}]{0,40}\}/g,
};

/** Fills in a format. `%d` and its like let only a number through. */
export function format(
  style: keyof typeof PLACEHOLDERS,
  template: Value,
  args: readonly Value[],
  named: ReadonlyMap<string, Value> = new Map(),
  rest: Value = CLEAN,
): Value {
  const text = textOf(template);
  if (text === HOLE) return concat([template, ...args, ...named.values(), rest]);
  const pieces: Value[] = [];
  let [from, next] = [0, 0];
  for (const found of text.matchAll(PLACEHOLDERS[style])) {
    if (/^(%%|\{\{|\}\})$/.test(found[0])) continue;
    const name = found[1] || found[2];
    const index = found[3] ? Number(found[3]) - 1 : Number(name ?? next++);
    const value = named.get(name ?? '') ?? args[index] ?? rest;
    const isNumeric = /[diufxXeg]/.test(found[4] ?? '');
    const filled = found[4] === 'q' ? carrying(withTraits(value.taints, bits('log'))) : value;
    pieces.push(constant(text.slice(from, found.index)), isNumeric ? CLEAN : filled);
    from = found.index + found[0].length;
  }
  const filled = concat([...pieces, constant(text.slice(from))]);
  if (template.constant !== undefined) return filled;
  return { taints: union(template.taints, filled.taints), text: textOf(filled) };
}

export function formatCall(call: CallSite, skip = 0): Value {
  const { receiver, named, name } = call;
  const isOnTemplate = call.run.language === 'py' || name === 'formatted';
  const all = isOnTemplate ? [receiver ?? CLEAN, ...call.args] : call.args.slice(skip);
  const [template = CLEAN, ...args] = /Locale|Culture/.test(all[0]?.path ?? '')
    ? all.slice(1)
    : all;
  const usesBraces =
    ['py', 'cs', 'rs'].includes(call.run.language) || /\{\d*\}/.test(textOf(template));
  const spread = call.node.args.at(-1)?.value.kind === 'spread' || name === 'format_map';
  const last = spread ? args.at(-1) : undefined;
  const rest = last && carrying(last.taints);
  return format(usesBraces ? 'braces' : 'percent', template, args, last?.fields ?? named, rest);
}

function replaced(subject: Value, target: Value, replacement: Value, traits: number): Value {
  const [text, piece] = [textOf(subject), stringIn(target)];
  if (piece && replacement.taints.length > 0 && text.includes(piece)) {
    const filled = joinWith(replacement, text.split(piece, 20).map(constant));
    return { ...filled, taints: union(subject.taints, filled.taints) };
  }
  const taints = union(withTraits(subject.taints, traits), replacement.taints);
  return { taints, text };
}

/** Removing `../` once leaves it behind in `....//`, so only whole characters and `..` count. */
function removing(target: Value): number {
  const pieces = target.items?.flatMap((item) => choicesOf(item)) ?? choicesOf(target);
  return safeLacking(pieces.filter((piece) => piece.length === 1 || piece === '..'));
}

/** What `name.split('.').pop()` gives has no dot. */
function lastPiece({ node: { callee }, receiver }: CallSite): Value | undefined {
  const list = callee.kind === 'member' ? callee.object : undefined;
  if (!receiver || list?.kind !== 'call' || list.args.length !== 1) return undefined;
  const separator = writtenName(list).endsWith('.split') && stringOf(list.args[0]?.value);
  return separator ? carrying(withTraits(receiver.taints, safeLacking([separator]))) : undefined;
}

const LEADING_PARENTS = /^\^\((\?:)?\\\.\\\..*\)[+*]$/;

/** A normalised path has `..` only at its start. */
function withoutLeadingParents({ taints }: Value): Value {
  const mark = (safe: number): number =>
    safe & bits('normalised') ? safe | bits('relative') : safe;
  return carrying(taints.map((one) => ({ ...one, safe: mark(one.safe) })));
}

function trim(call: CallSite): Value {
  const subject = subjectOf(call);
  if (!subject.taints.some(({ safe }) => safe & bits('relative'))) return subject;
  return carrying(subject.taints.map((one) => ({ ...one, safe: one.safe & ~bits('relative') })));
}

function replace(call: CallSite): Value {
  const { name, receiver, args, run, path } = call;
  const isPhp = run.language === 'php';
  let [subject, target, replacement] = [receiver, args[0], args[1]];
  if (isPhp || /(^|\.)re\.sub/.test(path)) [target, replacement, subject] = args;
  else if (/(^|\.)(strings|Regex|StringUtils)\.\w+$/.test(path) && args.length > 2) {
    [subject, target, replacement] = args;
  } else if (receiver?.regex) {
    target = receiver;
    [subject, replacement] = run.language === 'py' ? [args[1], args[0]] : args;
  }
  const takesPattern =
    /^(preg_replace|sub)/.test(name) ||
    /Regex/.test(path) ||
    (name === 'replaceall' && run.language === 'java');
  const pattern = takesPattern ? patternIn(target, isPhp) : target?.regex;
  const isOnce =
    (run.isJavaScript && name === 'replace' && !pattern?.flags.includes('g')) ||
    (run.language === 'rb' && name === 'sub');
  if (subject && pattern && LEADING_PARENTS.test(pattern.pattern))
    return withoutLeadingParents(subject);
  const traits = pattern ? traitsOfNoMatch(pattern) : removing(target ?? CLEAN);
  return replaced(subject ?? CLEAN, target ?? CLEAN, replacement ?? CLEAN, isOnce ? 0 : traits);
}

/** Tells `name.trim()` from `strings.Trim(name)`. */
function isData(receiver: Value | undefined): receiver is Value {
  return receiver !== undefined && (receiver.taints.length > 0 || textOf(receiver) !== HOLE);
}

function subjectOf({ receiver, args }: CallSite): Value {
  return (isData(receiver) ? receiver : (args[0] ?? receiver)) ?? CLEAN;
}

function slice(call: CallSite): Value {
  const subject = subjectOf(call);
  const [from, to] = call.args.map((bound) => bound.constant);
  const text = stringIn(subject);
  const isKnown = call.args.every((bound) => typeof bound.constant === 'number');
  if (text === undefined || !isKnown || call.run.language === 'cs') {
    const chance = taintsOf(call.args).filter(isRandom);
    // What follows the last dot cannot hold `..`.
    const isExtension =
      call.args.length === 1 && /lastIndexOf \.( |$)/i.test(wordsOf(call.run.surroundings));
    const part = withTraits(
      narrowed(subject.taints, `#${call.name}`),
      isExtension ? bits('path', 'include') : 0,
    );
    return carrying(union(part, chance));
  }
  if (call.name === 'charat') return constant(text.charAt(Number(from)));
  return constant(text.slice(Number(from), to === undefined ? undefined : Number(to)));
}

function changeCase(call: CallSite): Value {
  const subject = subjectOf(call);
  const text = stringIn(subject);
  if (text === undefined) return subject;
  return constant(call.name.includes('up') ? text.toUpperCase() : text.toLowerCase());
}

function listAndSeparator({ receiver, args, run, path }: CallSite): (Value | undefined)[] {
  const [first, second] = args;
  if (run.language === 'py') return [first, receiver];
  if (receiver && !/(^|\.)strings?\.join$/i.test(path)) return [receiver, first];
  return ['php', 'java', 'cs'].includes(run.language) ? [second, first] : [first, second];
}

function joinCall(call: CallSite): Value | undefined {
  const { receiver, run, path } = call;
  if (/path|Thread/i.test(path) || (run.language === 'rs' && !receiver?.items)) return undefined;
  const [list = CLEAN, separator = constant('')] = listAndSeparator(call);
  if (!list.items) return concat([carrying(list.taints)]);
  // What was added in a loop is there any number of times, also none, so it is never a constant.
  return joinWith(separator, [...list.items, ...(list.rest ? [list.rest, CLEAN] : [])]);
}

function compiled({ args, path, run }: CallSite): Value | undefined {
  if (!/(^|\.)(re|regexp?|pattern)(\.|$)/i.test(path)) return undefined;
  const regex = patternIn(args[0], run.language === 'php');
  return regex && { taints: [], regex, path };
}

function decoded(call: CallSite): Value {
  const keeps = ~(EVERYTHING | bits('quoted', 'normalised', 'relative'));
  const { taints } = subjectOf(call);
  // A value that was checked or parsed as a whole has nothing left to decode.
  const undo = (safe: number): number => ((safe & EVERYTHING) === EVERYTHING ? safe : safe & keeps);
  return carrying(narrowed(taints, '#decoded').map((one) => ({ ...one, safe: undo(one.safe) })));
}

export const STRINGS: Record<string, (call: CallSite) => Value | undefined> = {
  'format format! formatted format_map sprintf vsprintf format_args!': (call) =>
    call.receiver?.taints.length && call.run.language !== 'py' && call.name !== 'formatted'
      ? undefined
      : formatCall(call),
  'concat concat! sprint sprintln': ({ receiver, args }) =>
    receiver?.items ? undefined : concat(isData(receiver) ? [receiver, ...args] : args),
  'replace replaceall replaceallstring replace_all sub gsub tr str_replace str_ireplace preg_replace':
    replace,
  'slice substring substr charat': slice,
  'lower upper tolowercase touppercase tolower toupper to_lowercase downcase upcase strtolower strtoupper':
    changeCase,
  'trim strip lstrip trimspace trimstart': trim,
  [`tostring to_string to_s to_str as_str str string valueof strval rstrip
    chomp squish dedent encode getbytes tochararray as_bytes bytes to_owned into clone dup freeze unwrap
    expect ok some as_ref copy deepcopy unicode to_vec cast promisify to_string_lossy`]: (call) =>
    call.name === 'encode' && call.args.some(({ taints }) => taints.length > 0)
      ? undefined
      : subjectOf(call),
  splitext: ({ args: [name = CLEAN] }) =>
    listOf([name, carrying(withTraits(name.taints, bits('path', 'include')))]),
  'pop last': lastPiece,
  'join implode': joinCall,
  'compile mustcompile regexp regex new': compiled,
  matcher: ({ receiver, args }) =>
    receiver?.regex && { taints: args[0]?.taints ?? [], regex: receiver.regex },
  [`unquote unquote_plus urldecode rawurldecode decodeuricomponent decodeuri queryunescape unescape
    html_entity_decode htmlspecialchars_decode htmldecode stripslashes`]: decoded,
};
