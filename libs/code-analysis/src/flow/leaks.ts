// What an application gives away in its replies and its logs.
import { type Node, stringOf, writtenName } from '../ir/ir.js';
import { findAll, snakeCase } from '../ir/walk.js';
import { isFromRequest, isRecord, type Taint } from '../values/taint.js';
import { taintsOf, type Value } from '../values/value.js';
import { partsOfRecord, SOME_FIELDS } from '../values/records.js';
import type { Call, Run } from './run.js';

const REPLIES =
  /^((res|response|reply|c|ctx|NextResponse|Response|w)(\.\w+)?\.(json|send|end|write)|(flask\.)?(jsonify|make_response)|(\w+\.)*(Json|Http|JSON)?Response|Ok|ResponseEntity(\.\w+)?\.(ok|body)|json_encode|render|respond_with)$/i;
const LOGS =
  /(^|\.)(_?log(ger|ging)?|console)\.(log|info|warn(ing)?|error|debug|trace|print(f|ln)|log(information|warning|error))$|^(print|puts|error_log)$|System\.out\.println$/i;

const SECRET_FIELD =
  /^(\w+_)?(password|passwd)(_(hash|digest))?$|^(ssn|credit_card|card_number|cvv)$/;
const ENVIRONMENT = /^(process\.env|os\.environ|ENV|\$_ENV)$/;
const MAX_DEPTH = 3;

/** A value and the values inside it. */
function partsOf(value: Value, depth = 0): Value[] {
  if (depth === MAX_DEPTH) return [value];
  const inner = [
    ...(value.fields?.values() ?? []),
    ...(value.items ?? []),
    ...(value.rest ? [value.rest] : []),
  ];
  return [value, ...inner.slice(0, 50).flatMap((one) => partsOf(one, depth + 1))];
}

const isStoredSecret = (taint: Taint): boolean =>
  isRecord(taint) && SECRET_FIELD.test(partsOfRecord(taint).field ?? '');

/** As it was read: no field was picked, and no function but the ORM's own has changed it. */
function isWholeUser({ taints, fields, text }: Value): Taint | undefined {
  if (fields ?? text) return undefined;
  return taints.find((taint) => {
    const parts = isRecord(taint) && !taint.assumed ? partsOfRecord(taint) : undefined;
    return (
      parts &&
      /^(user|account)$/.test(parts.model) &&
      !parts.field &&
      !/\.\d/.test(taint.key) &&
      !taint.key.includes(SOME_FIELDS)
    );
  });
}

const SECRET_SETTING = /^[A-Z_]*(SECRET(_KEY)?|PASSWORD|PRIVATE_KEY|DATABASE_UR[IL])$/;

/** A field of the reply that is a secret setting, or a copy of the whole environment. */
function showsSettings(node: Node): boolean {
  if (node.kind === 'call')
    return (
      writtenName(node) === 'dict' &&
      node.args.some(({ value }) => value.kind === 'member' && ENVIRONMENT.test(writtenName(value)))
    );
  if (node.kind !== 'record') return false;
  return node.entries.some(({ value }) => {
    const name = value.kind === 'index' ? stringOf(value.index) : 'name' in value && value.name;
    return SECRET_SETTING.test(name || '');
  });
}

export function checkReply(run: Run, body: Value, at: Node): void {
  const error = body.taints.find(
    ({ origin, key }) => origin === 'error' && /stack|trace/i.test(key),
  );
  if (error) run.report({ rule: 'stack-trace-exposed', at, taint: error });
  const parts = partsOf(body);
  const secret = body.taints.find(isStoredSecret);
  const isSetting = body.fields !== undefined && findAll(at, showsSettings).length > 0;
  if (secret || isSetting || parts.some(({ path }) => ENVIRONMENT.test(path ?? '')))
    run.report({ rule: 'secret-in-reply', at, taint: secret });
  const user = parts.map(isWholeUser).find(Boolean);
  if (user && !secret) run.report({ rule: 'user-record-exposed', at, taint: user });
}

function isSentSecret(taint: Taint): boolean {
  const name = /(\w+)(@\d+)?$/.exec(taint.key.includes('#') ? '' : taint.key)?.[1];
  return isFromRequest(taint) && name !== undefined && SECRET_FIELD.test(snakeCase(name));
}

export function checkLeaks({ run, node, written, args, named }: Call): void {
  if (REPLIES.test(written)) {
    const bodies =
      written === 'render'
        ? [named.get('json')]
        : [args[0] ?? named.get('content'), ...named.values()];
    for (const body of bodies) if (body) checkReply(run, body, node);
  } else if (LOGS.test(written)) {
    const taint = taintsOf(args).find((one) => isSentSecret(one) || isStoredSecret(one));
    if (taint) run.report({ rule: 'secret-in-log', at: node, taint });
  }
}
