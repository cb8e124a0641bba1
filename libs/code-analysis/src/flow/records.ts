// What code reads from a database and writes to it. ORMs name these calls alike in all languages.
import { lastSegment, type Span } from '../ir/ir.js';
import { snakeCase, wordsOf } from '../ir/walk.js';
import { wholeBodies } from '../libraries/conditions.js';
import { isSqlStatement } from '../values/contexts.js';
import { EVERYTHING } from '../values/hazards.js';
import { modelName, partsOfRecord, SOME_FIELDS } from '../values/records.js';
import {
  isFromRequest,
  isKnownSource,
  isRecord,
  newTaint,
  type Taint,
  traitsOf,
} from '../values/taint.js';
import { type ClassInfo, taintsOf, textOf, type Value } from '../values/value.js';
import { checkFlow } from './check-flow.js';
import { noteViewVariable } from './renders.js';
import type { Call, Run } from './run.js';

const READS =
  /^(find\w*|get(_object)?(_or_404|_?by_?id|one)?|first\w*|single\w*|filter(_by)?|where|all|query|last)$/;
const WRITES =
  /^((find\w*and|update_?or_?)?(create|insert|update|upsert|replace|save)(_?(one|many|attributes?|all|by_?id|changes))?(!|async)?|persist|add)$/;
const DELETES = /^(find\w*and)?(delete|destroy|remove)(_?(one|many|all|by_?id))?(!|async)?$/;

/** Parts of a call's name that show an ORM, and that name no model. */
const ORM =
  /^(objects|query|prisma\w*|db|database|knex|models?|\w*(db)?context|sequelize|collection|dao|repo(sitory)?)$/i;
const NAMED_STORE = /.(repo(sitory)?|model|dao|collection|col)$/i;
const NOT_A_MODEL =
  /^(Object|Array|Reflect|Promise|Map|Set|List|Arrays|Files?|Paths?|Dir|Math|JSON|Cache|Session|Config|Http|Route|Storage|Redis|Cookies?|URL|URI|[A-Z_]+)$/;

const TABLE = /\b(?:from|into|update)\s+["`[]?(?:\w+\.)?(\w+)/i;
const OWNER = /\b(user|owner|author|account|customer)_?id\b|\b(owner|created_?by)\b/i;
const PASSWORD = /^(\w+_)?pass(word|wd)?$/;
const PERSONAL_NUMBER = /^(ssn|social_security\w*|(credit_)?card_(number|no)|credit_card|cv[vc])$/;

function modelOf({ run, path, written, receiver, name, args, node }: Call): string | undefined {
  const first = node.args[0]?.value;
  const firstName = first?.kind === 'name' && /^[A-Z]/.test(first.name) ? first.name : undefined;
  if (firstName && /get_(object_)?or_404$|(session|db)\.(query|get)$/.test(written))
    return firstName;
  // A record that is made through another's relation, as in `user.tasks.create`.
  const relation = /\.([a-z_]+s)\.create!?$/.exec(written)?.[1];
  if (relation && ['rb', 'php'].includes(run.language)) return relation;
  const chained = receiver?.taints.find(isRecord);
  if (chained) return partsOfRecord(chained).field ? undefined : partsOfRecord(chained).model;
  // A request has a `query` too.
  if (
    receiver?.taints.some((one) => isKnownSource(one) || one.origin === 'request object') &&
    !receiver.type
  )
    return undefined;
  const parts = written.split('.').slice(0, -1);
  const named = parts.findLast((part) => NAMED_STORE.test(part) && !ORM.test(part));
  if (named) return named;
  const at = parts.findLastIndex((part) => ORM.test(part));
  if (at >= 0)
    return /^(objects|query)$/.test(parts[at] ?? '') ? parts[at - 1] : (parts[at + 1] ?? '');
  const last = parts.at(-1) ?? '';
  const isActiveRecord = ['js', 'ts', 'rb', 'php'].includes(run.language) && /^[A-Z]/.test(last);
  const isOpaque =
    /^(get|all|add|query)$/.test(name) ||
    args.some(({ closure }) => closure && name === 'find' && args.length === 1);
  if (isActiveRecord && !NOT_A_MODEL.test(last) && !isOpaque) return last;
  return /\.collection\./.test(path) ? last : undefined;
}

/** The fields that a call names, also inside `data`, `where` and `$set`. */
function fieldsOf({ args, named }: Call): [string, Value][] {
  const flat = (fields: Iterable<[string, Value]>): [string, Value][] =>
    [...fields].flatMap(([name, value]) =>
      value.fields && value.fields.size <= 60 ? [...value.fields] : [[name, value]],
    );
  return flat([...named, ...args.flatMap(({ fields }) => [...(fields ?? [])])]).map(
    ([name, value]) => [snakeCase(name), value],
  );
}

/** A password that has passed through any function but these may have been hashed there. */
const isAsTyped = ({ key, safe }: Taint): boolean =>
  !/#(?!get\b|dict|to_dict|parse\b|json\b|loads\b|permit|expect|require)/.test(key) &&
  (safe & EVERYTHING) !== EVERYTHING;

const isTypedPassword = (taint: Taint): boolean =>
  isFromRequest(taint) && isAsTyped(taint) && /pass(word|wd)?\d?(@\d+|\.data)?$/i.test(taint.key);

function noteStore(run: Run, at: Span, model: string, field: string, { taints }: Value): void {
  const taint = taints.find(isFromRequest);
  if (!taint) return;
  run.effects.push({
    kind: 'store',
    at,
    model,
    field,
    taint: { ...taint, safe: traitsOf(taint, run.store.facts) },
  });
  if (PASSWORD.test(field) && isAsTyped(taint)) {
    // The function may go on to replace it with its hash.
    const isWeak = /set_?password/i.test(wordsOf(run.surroundings));
    run.report({ rule: 'plaintext-password', at, taint, isWeak });
  }
  if (PERSONAL_NUMBER.test(field) && isAsTyped(taint))
    run.report({ rule: 'plaintext-personal-data', at, taint });
}

function noteWrite(call: Call, model: string): void {
  const { run, node } = call;
  run.effects.push({ kind: 'write', at: node });
  for (const [field, value] of fieldsOf(call)) noteStore(run, node, model, field, value);
  // A framework has filled such an object from the request.
  const bound = call.args.filter(({ declared, fields }) => declared && !fields);
  for (const whole of [...wholeBodies(call), ...bound]) noteStore(run, node, model, '*', whole);
}

export const IDENTIFIES = /(^|[._]|[a-z](?=I))(id|pk|uuid)(@\d+)?(#\w+)*$/i;

function noteLookup({ run, node, args, named }: Call, model: string, words: string): void {
  const given = taintsOf([...args, ...named.values()]).filter(isFromRequest);
  // An owner whom the request names restricts nothing.
  if (OWNER.test(words) && !given.some(({ key }) => OWNER.test(key)))
    run.effects.push({ kind: 'owned', at: node, model });
  const taint = given.find(({ key }) => IDENTIFIES.test(key));
  if (taint) run.effects.push({ kind: 'lookup', at: node, model, taint });
  const password = /pass(word|wd)/i.test(words) ? given.find(isTypedPassword) : undefined;
  if (password) run.report({ rule: 'plaintext-password', at: node, taint: password });
}

function rowsOf(model: string, { node, path }: Call, isWhole: boolean): Value {
  const key = `${model}@${node.start}${isWhole ? '' : SOME_FIELDS}`;
  return { taints: [newTaint('record', key, node, lastSegment(path))], path };
}

function ofStatement(call: Call, statement: string): Value | undefined {
  const { run, node, args } = call;
  const model = modelName(TABLE.exec(statement)?.[1] ?? '');
  if (/^[\s(]*(select|with)/i.test(statement)) {
    noteLookup(call, model, /\bwhere\b[^]*/i.exec(statement)?.[0] ?? '');
    return rowsOf(model, call, /^\s*select\s+(\*|[\w\s,.]*\bpassword)/i.test(statement));
  }
  run.effects.push({ kind: 'write', at: node });
  noteLookup(
    call,
    model,
    /^\s*insert/i.test(statement) ? statement.replace(/\bwhere\b/i, '') : statement,
  );
  // Which value goes to which column is not followed, so each column that is named may get any.
  const columns = /^\s*delete/i.test(statement)
    ? []
    : (statement.split(/\b(?:where|values)\b/i)[0]?.match(/\w+(?=\s*[,=)])/g) ?? []);
  const given = { taints: taintsOf(args).filter((one) => !isTypedPassword(one)) };
  for (const column of columns.filter((one) => !PASSWORD.test(one)))
    noteStore(run, node, model, snakeCase(column), given);
  return undefined;
}

/** Notes what a call does to a database, and gives the records that it reads. */
export function ofDatabase(call: Call): Value | undefined {
  const { name, args, run, node, receiver } = call;
  const statement = args.slice(0, 2).map(textOf).find(isSqlStatement);
  if (statement)
    return /exec|query|run|all|get|prepare|raw|fetch|select/.test(name)
      ? ofStatement(call, statement)
      : undefined;
  if (name === 'commit') run.effects.push({ kind: 'write', at: node });
  const [reads, writes, deletes] = [READS.test(name), WRITES.test(name), DELETES.test(name)];
  const written = reads || writes || deletes ? modelOf(call) : undefined;
  if (written === undefined || receiver?.items) return undefined;
  const model = modelName(written);
  if (writes) noteWrite(call, model);
  else if (deletes) run.effects.push({ kind: 'write', at: node });
  if (!/^(create|insert|add|save|persist)/.test(name))
    noteLookup(call, model, writes ? '' : `${name} ${wordsOf(node)}`);
  const choosesFields = /\b(select|attributes|omit|projection|password)\b/i.test(wordsOf(node));
  return reads ? rowsOf(model, call, !choosesFields) : undefined;
}

/** `user.name = value`, where `user` was read from a database or is about to be saved there. */
export function noteFieldWrite(
  run: Run,
  at: Span,
  object: Value,
  field: string | undefined,
  value: Value,
): void {
  const record = object.taints.find(isRecord);
  const parts = record && partsOfRecord(record);
  if (parts && !parts.field && field) noteStore(run, at, parts.model, snakeCase(field), value);
  if (field) noteViewVariable(run, at, object, field, value);
}

export const isModelClass = ({ bases, node }: Pick<ClassInfo, 'bases' | 'node'>): boolean =>
  bases.includes('table=True') ||
  bases.some((base) =>
    /(^|\.)(Model|Base|Document|ApplicationRecord|Authenticatable|Abstract\w*User)$/.test(base),
  ) ||
  node.decorators.some((one) => /\b(Entity|Table)\b/.test(wordsOf(one)));

/** An object of an ORM's class is made in order to be saved. */
export function noteConstruction(call: Call, type: ClassInfo, object: Value): Value {
  if (!isModelClass(type)) return object;
  const model = modelName(type.name);
  // A constructor of its own may hash the password, so what it leaves counts, not what it gets.
  const fields = object.fields ? [...object.fields] : fieldsOf(call);
  for (const [field, value] of fields)
    noteStore(call.run, call.node, model, snakeCase(field), value);
  for (const whole of object.fields ? [] : wholeBodies(call)) {
    noteStore(call.run, call.node, model, '*', whole);
    checkFlow(call.run, 'assign', whole, call.node, { needsSource: true });
  }
  return object;
}

/** A stored password that equals the one that was typed is not hashed. */
export function checkPasswordComparison(run: Run, at: Span, left: Value, right: Value): void {
  const all = [...left.taints, ...right.taints];
  const isStored = all.some(
    (one) => isRecord(one) && PASSWORD.test(partsOfRecord(one).field ?? ''),
  );
  const taint = isStored ? all.find(isTypedPassword) : undefined;
  if (taint) run.report({ rule: 'plaintext-password', at, taint });
}
