// Where the interpreter meets the library tables and the rules.
import { type Node, type NodeOf, type Span, writtenName } from '../ir/ir.js';
import { snakeCase, wordsOf } from '../ir/walk.js';
import type { SinkRow } from '../libraries/rows.js';
import { dangerIn, isHtml, isSentAsText, isSqlStatement } from '../values/contexts.js';
import { isKnownSource, isRecord, type Taint, withBefore } from '../values/taint.js';
import { CLEAN, stringIn, textOf, type Value } from '../values/value.js';
import { checkFlow } from './check-flow.js';
import { checkReply } from './leaks.js';
import { checkNamedValue, checkResult } from './named-values.js';
import type { Call, Run, Setting } from './run.js';

/** In a chain of calls over several lines, a call is where its own name is. */
function placeOf({ callee, start, end }: NodeOf<'call'>): Span {
  const isChained = callee.kind === 'member' && callee.object.kind === 'call';
  return { start: isChained ? callee.at : start, end };
}

function operandsOf(call: Call, { arg = 0, named = [] }: SinkRow): (Value | undefined)[] {
  if (typeof arg === 'function') return arg(call);
  if (arg === 'receiver') return [call.receiver];
  if (arg === 'all') return call.args;
  return [
    ...[arg].flat().map((index) => call.args.at(index)),
    ...named.map((name) => call.named.get(name)),
  ];
}

/** A token that the program fetched or had stored is often read only for what it says. */
function isOwnToken({ args: [token] }: Call): boolean {
  const isFetched = ({ origin, key }: Taint): boolean =>
    origin === 'remote' || origin === 'record' || (origin === 'unknown' && key.includes('@'));
  return token !== undefined && token.taints.length > 0 && token.taints.every(isFetched);
}

/** Applies every row that names the call, and tells whether it is a known sink. */
export function checkCall(call: Call, callee: Value): boolean {
  const { run, path, written, node } = call;
  const at = placeOf(node);
  const sinks = run.library.sinks.applyingTo(call);
  for (const row of sinks) {
    const terms = { needsSource: row.needsSource, isMinor: row.isMinor?.(call) };
    for (const value of operandsOf(call, row)) {
      if (value) checkFlow(run, row.hazard, value, at, terms);
    }
  }
  for (const { rule, isWeak } of run.library.checks.applyingTo(call))
    run.report({ rule, at, isWeak: rule === 'jwt-unverified' ? isOwnToken(call) : isWeak });
  if (run.language === 'php' && node.callee.kind === 'name' && node.callee.name.startsWith('$')) {
    checkFlow(run, 'reflection', callee, at, { needsSource: true });
  }
  const setter = /\.set_?(\w+)$/i.exec(written)?.[1];
  const [value] = call.args;
  if (setter && value && call.args.length === 1) {
    checkSetting({
      run,
      at,
      name: setter,
      owner: `${path} ${written}`,
      value,
      valueNode: node.args[0]?.value,
    });
  }
  return sinks.length > 0;
}

const ONLY_SHOWS =
  /log|print|debug|info|warn|error|trace|echo|puts|write|assert|expect|exception|equal|tagged|format|append|push|add$/i;

const RUNS_COMMANDS =
  /(run|exec(ute)?|call)_(\w+_)?(cmd|command|ssh|shell|cli|bash)|(^|_)(cmd|command|ssh|shell|cli)_(run|exec)/;
const COMMAND_LINE = /^[\w./-]+ /;

/** A function that we do not know most likely runs the SQL or the command line that it is given. */
export function checkUnknownCall({ run, node, args, written }: Call): void {
  for (const value of args) {
    const isStatement = value.text !== undefined && isSqlStatement(value.text);
    if (isStatement && !ONLY_SHOWS.test(written)) checkFlow(run, 'sql', value, placeOf(node));
    const isCommand =
      !isStatement && COMMAND_LINE.test(value.text ?? '') && RUNS_COMMANDS.test(snakeCase(written));
    if (isCommand && !/redis|sql|db/i.test(written))
      checkFlow(run, 'command', value, placeOf(node));
  }
}

export function checkSetting(setting: Setting): void {
  const { run, value, at } = setting;
  for (const row of run.library.settingRows(setting)) {
    if (row.hazard) checkFlow(run, row.hazard, value, at, row);
    else if (row.rule) run.report({ rule: row.rule, at });
  }
  checkNamedValue(setting);
}

/** A chat message with the system's authority. */
export function checkRecord(run: Run, node: Node, { fields }: Value): void {
  const role = fields?.get('role') ?? fields?.get('Role');
  if (!role || !/(system|developer)$/i.test(stringIn(role) ?? role.path ?? '')) return;
  checkFlow(run, 'prompt', fields?.get('content') ?? fields?.get('Content') ?? CLEAN, node);
}

/** `target[key] = value`, where the key is data too. */
export function checkComputedWrite(
  run: Run,
  target: NodeOf<'member'> | NodeOf<'index'>,
  object: Value,
  key: Value,
  value: Value,
): void {
  if (/session$/i.test(writtenName(target.object))) return checkFlow(run, 'session', key, target);
  const isCopied = key.taints.some((one) =>
    value.taints.some((other) => other.key.startsWith(one.key)),
  );
  const isCallers = object.taints.some(({ origin }) => /^(parameter|unknown|record)$/.test(origin));
  const isDottedPath = run.isJavaScript && key.taints.some((one) => one.key.includes('#split'));
  if (!(isCopied || isDottedPath) || !isCallers || object.items || key.text) return;
  // In the other languages an index reaches the entries of a map, never an object's fields.
  // A map that no ORM gave is as likely a set of options as a record that will be saved.
  const isMinor = run.language === 'py' && !object.taints.some(isRecord);
  if (['py', 'rb', 'php'].includes(run.language))
    return checkFlow(run, 'assign', key, target, { needsSource: true, isMinor });
  if (!run.isJavaScript) return;
  const taint = dangerIn('assign', key, run.store.facts);
  if (taint && !/__proto__|hasOwn|prototype/.test(wordsOf(run.surroundings))) {
    run.report({ rule: 'prototype-pollution', at: target, taint, isWeak: !isKnownSource(taint) });
  }
}

/** Spring redirects when a handler returns a view of this name. */
const REDIRECT_VIEW = 'redirect:';

/** What a function hands to a caller that is not in the file. */
export function checkReturned(run: Run, value: Value, at: Node): void {
  if (value.taints.length === 0) return;
  checkResult(run, value, at);
  const { closure, returns } = run.frame;
  if (returns || !closure) return;
  const body = value.items?.[0] ?? value;
  const text = textOf(body);
  const route = run.routeOf(closure.node);
  // Where no decorator marks a route, as in Rails and Django, a call makes the reply.
  const isFiltered =
    route?.marker !== undefined && wordsOf(route.marker).includes('response_model');
  if (
    route &&
    route.method !== 'tool' &&
    !isFiltered &&
    (route.marker ?? !/^(rb|py)$/.test(run.language))
  )
    checkReply(run, value, at);
  if (route && text.startsWith(REDIRECT_VIEW)) {
    const taints = withBefore(body.taints, (before) => before.slice(REDIRECT_VIEW.length));
    return checkFlow(run, 'redirect', { taints }, at);
  }
  if (body.fields ?? body.items) return;
  // In a project, what a helper returns is followed to where it is used.
  if (!route && run.project.files.paths.length > 1 && body.taints.some(isKnownSource)) return;
  if (isHtml(text)) return checkFlow(run, 'xss', body, at);
  if (route?.returnsHtml && isSentAsText(body))
    return checkFlow(run, 'xss', body, at, { needsSource: true });
  if (isSqlStatement(text)) checkFlow(run, 'sql', body, at);
}
