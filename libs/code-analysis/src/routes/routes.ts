// Finds the functions that answer HTTP requests or a model's tool calls.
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

export interface Route {
  /** In lower case: an HTTP method, `any`, or `tool`. */
  method: string;
  path: string;
  /** The words of its decorators. */
  guards: string;
  /** The call that registers the handler, or else the handler itself. */
  at: Node;
  /** The decorator that makes it a route. */
  marker?: Node;
  /** The framework fills the handler's parameters from the request. */
  bindsParameters: boolean;
  /** A string that it returns is sent as HTML. */
  returnsHtml: boolean;
}

const VERB =
  /^(?:http|map)?(get|post|put|patch|delete|all|any|route|api_route|api_view|request|handle|handlefunc)(?:mapping)?$/;
const TOOL =
  /^(tool|function_tool|call_tool|registertool|addtool|mcpservertool|kernelfunction|kernel_function)$/;

const HTTP_METHOD = /^(get|post|put|patch|delete)$/;
const IS_DJANGO = /django\.(shortcuts|http|views)|rest_framework|\b(HttpResponse|JsonResponse)\b/;
/** Python's classes whose methods are named after those of HTTP. */
const VIEW_CLASS = /(Resource|MethodView|RequestHandler|HTTPEndpoint)$/;

/** GraphQL in Python. */
function isResolver({ name, parameters, decorators }: FunctionNode): boolean {
  const isGraphene =
    /^(resolve_|mutate$)/.test(name) &&
    parameters.some(({ target }) => writtenName(target) === 'info');
  return (
    isGraphene ||
    decorators.some((one) =>
      /^(strawberry\.(field|mutation)|(query|mutation)\.field)$/.test(writtenName(one)),
    )
  );
}

const isForServer = (body: Node): boolean =>
  body.kind === 'block' && stringOf(body.body[0]) === 'use server';

function verbOf(node: Node): string | undefined {
  const name = lastSegment(writtenName(node)).toLowerCase();
  if (TOOL.test(name)) return 'tool';
  const verb = VERB.exec(name)?.[1];
  if (!verb || /^(get|post|put|patch|delete)$/.test(verb)) return verb;
  return /\b(POST|PUT|PATCH|DELETE)\b/.exec(wordsOf(node))?.[1]?.toLowerCase() ?? 'any';
}

function pathOf(node: Node | undefined): string {
  return node?.kind === 'call' ? (stringOf(node.args[0]?.value) ?? '') : '';
}

class Finder {
  readonly routes = new Map<FunctionNode, Route>();
  private readonly byName = new Map<string, FunctionNode>();

  constructor(
    private readonly language: Language,
    private readonly program: Node,
  ) {}

  add(handler: FunctionNode, route: Partial<Route> & Pick<Route, 'method'>): void {
    this.routes.set(handler, {
      path: '',
      guards: '',
      at: handler,
      bindsParameters: true,
      returnsHtml: false,
      ...route,
    });
  }

  ofFunction(node: FunctionNode): void {
    if (node.name) this.byName.set(node.name, node);
    const marker = node.decorators.find(
      (one) => verbOf(one) && !/mock|^patch/.test(writtenName(one)),
    );
    const guards = node.decorators
      .filter((one) => one !== marker)
      .map(wordsOf)
      .join(' ');
    const first = node.parameters[0]?.target;
    if (marker) {
      const isPage =
        this.language === 'py' &&
        (/route$/.test(writtenName(marker)) || /flask/i.test(wordsOf(this.program)));
      const own =
        wordsOf(marker)
          .match(/Depends \w+/g)
          ?.join(' ') ?? '';
      this.add(node, {
        method: verbOf(marker) ?? 'any',
        path: pathOf(marker),
        marker,
        guards: `${guards} ${own}`,
        returnsHtml: isPage,
      });
    } else if (/^(GET|POST|PUT|PATCH|DELETE)$/.test(node.name) && /^[jt]s$/.test(this.language)) {
      this.add(node, { method: node.name.toLowerCase(), bindsParameters: false });
    } else if (/^[jt]s$/.test(this.language) && this.isServerFunction(node)) {
      this.add(node, { method: 'any' });
    } else if (this.language === 'py' && isResolver(node)) {
      this.add(node, { method: 'any', guards });
    } else if (this.language === 'py' && first?.kind === 'name' && first.name === 'request') {
      if (IS_DJANGO.test(wordsOf(this.program)) && !node.isPrivate)
        this.add(node, { method: HTTP_METHOD.test(node.name) ? node.name : 'any', guards });
    }
  }

  /** Next.js calls a server action with what the browser sends, and a page with its address. */
  private isServerFunction(node: FunctionNode): boolean {
    const first = node.parameters[0]?.target;
    const isPage =
      first?.kind === 'record' && first.entries.some(({ key }) => stringOf(key) === 'searchParams');
    const statements = this.program.kind === 'block' ? this.program.body : [];
    const isAtTop = (one: Node): boolean =>
      one === node || (one.kind === 'assign' && one.value === node);
    return (
      isPage ||
      isForServer(node.body) ||
      (isForServer(this.program) && node.isExported === true && statements.some(isAtTop))
    );
  }

  ofClass(node: NodeOf<'class'>): void {
    const isController =
      /Controller(Base)?\b/.test(node.bases.join(' ')) &&
      ['cs', 'php', 'rb'].includes(this.language);
    // Where some methods are named as actions, the others are helpers.
    const isAction = (name: string): boolean => name.endsWith('Action');
    const namesActions = node.members.some((one) => one.kind === 'function' && isAction(one.name));
    const prefix = node.decorators.map(pathOf).join('');
    for (const member of node.members) {
      if (member.kind !== 'function') continue;
      if (
        isController &&
        (!namesActions || isAction(member.name)) &&
        !member.isPrivate &&
        member.name !== 'constructor' &&
        !this.routes.has(member)
      ) {
        const method = /^(destroy|delete|update)/i.test(member.name) ? 'post' : 'any';
        this.add(member, {
          method,
          guards: member.decorators.map(wordsOf).join(' '),
          bindsParameters: this.language !== 'rb',
        });
      }
      if (HTTP_METHOD.test(member.name) && node.bases.some((base) => VIEW_CLASS.test(base)))
        this.add(member, { method: member.name });
      const route = this.routes.get(member);
      if (route) route.path = `${prefix}/${route.path}`;
    }
  }

  /** A tool for a model, described as an object with the function that runs it. */
  ofRecord({ entries }: NodeOf<'record'>): void {
    const field = (names: RegExp): Node | undefined =>
      entries.find(({ key }) => names.test(stringOf(key) ?? ''))?.value;
    const handler = field(/^(handler|execute|func|run)$/);
    if (
      handler?.kind === 'function' &&
      field(/^description$/) &&
      field(/^(parameters|input_?schema|schema)$/i)
    )
      this.add(handler, { method: 'tool' });
  }

  /** `app.get('/path', middleware, handler)` and its like. */
  ofCall(node: NodeOf<'call'>): void {
    const last = node.args.at(-1)?.value;
    const path = pathOf(node);
    const method = last && node.args.length > 1 && path !== '' ? verbOf(node.callee) : undefined;
    if (!last || !method || (method !== 'tool' && !/^(\w+ )?[/*]/.test(path))) return;
    const [inline] =
      last.kind === 'function' ? [last] : findAll(last, ({ kind }) => kind === 'function');
    const reference = last.kind === 'call' ? (last.args.at(-1)?.value ?? last) : last;
    const handler =
      inline?.kind === 'function' ? inline : this.byName.get(lastSegment(writtenName(reference)));
    if (!handler) return;
    this.add(handler, {
      method: last.kind === 'call' && this.language === 'rs' ? (verbOf(last) ?? method) : method,
      path,
      at: node,
      bindsParameters: ['cs', 'php', 'rb'].includes(this.language),
      returnsHtml: this.language === 'rb' || this.language === 'php',
    });
  }
}

export function findRoutes(program: Node, language: Language): Map<FunctionNode, Route> {
  const finder = new Finder(language, program);
  const calls: NodeOf<'call'>[] = [];
  walk(program, (node) => {
    if (node.kind === 'function') finder.ofFunction(node);
    else if (node.kind === 'class') finder.ofClass(node);
    else if (node.kind === 'record') finder.ofRecord(node);
    else if (node.kind === 'call') calls.push(node);
  });
  for (const call of calls) finder.ofCall(call);
  return finder.routes;
}
