// Finds the functions that a framework calls with a client's data, other than the handlers of routes.
// Their guards are not known, so they are sources and nothing more.
import {
  type FunctionNode,
  lastSegment,
  type Node,
  type NodeOf,
  stringOf,
  writtenName,
} from '../ir/ir.js';
import { findAll, walk, wordsOf } from '../ir/walk.js';
import type { Language } from '../languages/languages.js';
import { bits } from '../values/hazards.js';

export interface Input {
  parameter: number;
  /** The fields that lead to the client's data. With none, it is the whole parameter. */
  fields: string[];
  safe: number;
  /** The fields of the data that its schema keeps to numbers or fixed choices. */
  closed?: string[];
}

/** Text cannot hold a query's operators, and a schema lets no other fields through. */
const SHAPED = bits('nosql', 'assign');
/** The schema, which is elsewhere, may allow only numbers or fixed choices. */
const BEHIND_SCHEMA = SHAPED | bits('vouched');
/** Next.js leaves the parameters of a page URL-encoded. */
const ENCODED = SHAPED | bits('path', 'include', 'xss', 'ssrf', 'redirect');

const CLOSED = /\b(number|int|bigint|boolean|(native)?enum|literal|[uc]uid2?|date)\b/i;
const NEXT_PAGE = /(^|\/)(page|layout)\.[jt]sx?$/;
const SVELTEKIT_SERVER = /(^|\/)\+((page|layout)\.)?server\.[jt]s$/;
const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE)$/;
const SOCKET_LIFECYCLE = /^(disconnect(ing)?|close|end|error|timeout|drain|open)$/;

type Entry = [handler: Node | undefined, ...inputs: Input[]];

const input = (parameter: number, fields: string[], safe = 0): Input => ({
  parameter,
  fields,
  safe,
});

const methodOf = ({ callee }: NodeOf<'call'>): string => lastSegment(writtenName(callee));

/** The schema in a chain such as `procedure.input(schema).use(check)`. */
function schemaIn(chain: Node): Node | undefined {
  if (chain.kind === 'member') return schemaIn(chain.object);
  if (chain.kind !== 'call') return undefined;
  return methodOf(chain) === 'input' ? chain.args[0]?.value : schemaIn(chain.callee);
}

function ofProcedure(call: NodeOf<'call'>): Entry[] {
  const schema = /^(query|mutation|subscription)$/.test(methodOf(call)) && schemaIn(call.callee);
  // Administrators are trusted with much of what would be reported.
  if (!schema || /admin/i.test(writtenName(call))) return [];
  const [shape] = findAll(schema, ({ kind }) => kind === 'record');
  const handler = call.args[0]?.value;
  if (shape?.kind !== 'record')
    return CLOSED.test(wordsOf(schema)) ? [] : [[handler, input(0, ['input'], BEHIND_SCHEMA)]];
  const closed = shape.entries.flatMap(({ key, value }) =>
    CLOSED.test(wordsOf(value)) ? (stringOf(key) ?? []) : [],
  );
  return [[handler, { ...input(0, ['input'], SHAPED), closed }]];
}

/** The event and the listener of `emitter.on('event', listener)`. */
function listenerOf(node: Node): [string, FunctionNode] | undefined {
  if (node.kind !== 'call' || methodOf(node) !== 'on') return undefined;
  const [event, listener] = [stringOf(node.args[0]?.value), node.args[1]?.value];
  return event && listener?.kind === 'function' ? [event, listener] : undefined;
}

function ofSocketServer(call: NodeOf<'call'>): Entry[] {
  const [event, accept] = listenerOf(call) ?? [];
  const socket = event === 'connection' && accept?.parameters[0]?.target;
  if (!socket || !accept) return [];
  return findAll(accept.body, ({ kind }) => kind === 'call').flatMap((node): Entry[] => {
    const [name = '', listener] = listenerOf(node) ?? [];
    const isClients = writtenName(node) === `${writtenName(socket)}.on`;
    return isClients && !SOCKET_LIFECYCLE.test(name) ? [[listener, input(0, [])]] : [];
  });
}

/** Firebase gives a request with `data`, and in its first version the data and then a context. */
function ofCallable(call: NodeOf<'call'>): Entry[] {
  const handler = methodOf(call) === 'onCall' ? call.args.at(-1)?.value : undefined;
  if (handler?.kind !== 'function') return [];
  const isData = handler.parameters.some(({ target }) => writtenName(target) === 'data');
  return [[handler, input(0, isData ? [] : ['data'])]];
}

function ofResolvers({ entries }: NodeOf<'record'>): Entry[] {
  return entries.flatMap(({ key, value }) =>
    /^(Query|Mutation)$/.test(stringOf(key) ?? '') && value.kind === 'record'
      ? value.entries.map((one): Entry => [one.value, input(1, [], BEHIND_SCHEMA)])
      : [],
  );
}

/** Next.js, Remix and SvelteKit call a function for its name or that of its file. */
function ofExport(node: FunctionNode, path: string): Entry[] {
  if (!node.isExported) return [];
  if (NEXT_PAGE.test(path)) return [[node, input(0, ['params'], ENCODED)]];
  if (SVELTEKIT_SERVER.test(path))
    return [[node, input(0, ['params'], SHAPED), input(0, ['url', 'searchParams'], SHAPED)]];
  return /^(loader|action)$/.test(node.name) ? [[node, input(0, ['params'], SHAPED)]] : [];
}

/** Such as `export const PUT = withAuth(async (request, { params }) => ...)`. */
function ofWrappedHandler({ target, value }: NodeOf<'assign'>): Entry[] {
  if (!HTTP_METHOD.test(writtenName(target)) || value?.kind !== 'call') return [];
  const inputs = [0, 1].map((parameter) => input(parameter, ['params'], SHAPED));
  return value.args.map((one): Entry => [one.value, ...inputs]);
}

function inJavaScript(node: Node, path: string): Entry[] {
  if (node.kind === 'call')
    return [ofProcedure, ofSocketServer, ofCallable].flatMap((find) => find(node));
  if (node.kind === 'record') return ofResolvers(node);
  if (node.kind === 'assign') return ofWrappedHandler(node);
  return node.kind === 'function' ? ofExport(node, path) : [];
}

function inPython(node: Node): Entry[] {
  if (node.kind !== 'function') return [];
  if (!node.decorators.some((one) => /^(socketio|sio)\.(on|event)$/.test(writtenName(one))))
    return [];
  const inputs = node.parameters.flatMap(({ target }, index) =>
    writtenName(target) === 'sid' ? [] : input(index, []),
  );
  return [[node, ...inputs]];
}

export function findEntries(
  program: Node,
  language: Language,
  path: string,
): Map<FunctionNode, Input[]> {
  const entries = new Map<FunctionNode, Input[]>();
  if (!/^(js|ts|py)$/.test(language)) return entries;
  walk(program, (node) => {
    const found = language === 'py' ? inPython(node) : inJavaScript(node, path);
    for (const [handler, ...inputs] of found)
      if (handler?.kind === 'function') entries.set(handler, inputs);
  });
  return entries;
}
