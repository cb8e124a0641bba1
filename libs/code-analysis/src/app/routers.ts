// Reads the calls that build an application's routes: routers, their middleware, and where each is mounted.
import { resolved } from '../flow/modules.js';
import { peek } from '../flow/names.js';
import type { Call } from '../flow/run.js';
import {
  type FunctionNode,
  type Node,
  type NodeOf,
  type Span,
  stringOf,
  writtenName,
} from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import { placeId } from '../project/placing.js';
import type { Unit } from '../project/unit.js';
import { stringIn, type Value } from '../values/value.js';
import { type AppFacts, type Endpoint, type Guard, type Middleware, WHOLE_APP } from './facts.js';
import { guardsNamed, guardsOf } from './guards.js';
import { handlerIn } from './named-handlers.js';

const MAKES_APP =
  /(^|\.)(express|Flask|Quart|FastAPI|Koa|Hono|fastify|gin\.(Default|New)|(echo|fiber)\.New|builder\.Build)$/i;
const MAKES_ROUTER = /Router|Blueprint|Hono|express|ServeMux|gin\.|echo\.|fiber\.|Group/;
const ROUTER_NAME =
  /(^|[.$])(app|api|r|e|g|mux|bp|http|server|fastify|Route)$|router|routes?$|group|blueprint|Engine$|Echo$|App$|Mux$/i;

const VERB =
  /^(?:map|add_)?(get|post|put|patch|delete|all|any|handle|handlefunc|url_rule|path|re_path|url)$/;
const USES =
  /^(use|mount|register|register_blueprint|include_router|add_middleware|addhook|nest|merge)$/;
const DERIVES =
  /^(route|group|with|middleware|prefix|pathprefix|subrouter|mapgroup|basepath|name|as|controller|namespace|methods|requireauthorization|can|apirouter|blueprint|router)$/;

const urlIn = ({ args, named }: Call): string =>
  stringIn(
    named.get('prefix') ?? named.get('url_prefix') ?? args[0]?.fields?.get('prefix') ?? args[0],
  ) ?? '';

/** `<int:id>`, `<name>` and `(?P<id>\d+)`. */
function parametersIn(pattern: string): AppFacts['urlParameters'] {
  return [...pattern.matchAll(/\(\?P<(\w+)>([^)]*)|<(?:(\w+):)?(\w+)>/g)].map(
    ([, group, regex, converter = 'str', name]) => ({
      name: group ?? name ?? '',
      isPlain: regex === undefined ? !/^(str|path)$/.test(converter) : !/[.^]|\\S/.test(regex),
    }),
  );
}

export class RouterReader {
  private readonly endpoints = new Map<Node, Endpoint>();
  /** Laravel's routes belong to the group in whose function they are written. */
  private readonly groups: { around: Span; router: string }[] = [];

  constructor(
    private readonly unit: Unit,
    private readonly facts: AppFacts,
  ) {}

  read(call: Call, callee: Value): void {
    const { name, node, run } = call;
    if (run.frame.unit !== this.unit) return;
    if (callee.closure) return this.handOver(call, callee.closure.node);
    if (MAKES_APP.test(call.path)) this.facts.roots.push(placeId(run.project, node.end));
    const isOnRouter =
      ROUTER_NAME.test(call.written.split('.').slice(0, -1).join('.')) ||
      /^Route\./.test(call.written) ||
      MAKES_ROUTER.test(call.path);
    const isMounting = name === 'route' && call.args[1]?.site !== undefined;
    // `app.all('/admin/*', guard)` is middleware.
    if (isOnRouter && name === 'all') this.use(call);
    if (VERB.test(name) && (isOnRouter || /django|^(re_)?path$/.test(call.path)))
      this.register(call);
    else if (isOnRouter && (USES.test(name) || isMounting)) this.use(call);
    if (isOnRouter && (DERIVES.test(name) || MAKES_APP.test(call.path))) this.derive(call);
    else if (isOnRouter && (VERB.test(name) || name === 'use'))
      this.mount(call, placeId(run.project, node.end), '', []);
  }

  /** The router that a call is made on. */
  routerOf({ run, node, receiver }: Pick<Call, 'run' | 'node' | 'receiver'>): string {
    if (node.callee.kind !== 'member')
      return this.unit.language === 'py' && this.unit.path.endsWith('urls.py')
        ? this.unit.path
        : WHOLE_APP;
    const { object } = node.callee;
    const site = object.kind === 'call' ? object.end : receiver?.site;
    if (site !== undefined) return placeId(run.project, site);
    const group = this.groups.findLast(
      ({ around }) => around.start <= node.start && node.end <= around.end,
    );
    const name = writtenName(object);
    return group?.router ?? (/^(Route|app)$/.test(name) ? WHOLE_APP : `${this.unit.path}:${name}`);
  }

  private addition(call: Call, url: string, guards: Guard[]): Middleware {
    return {
      router: this.routerOf(call),
      path: this.unit.path,
      at: this.unit.inFile(call.node),
      url,
      guards,
    };
  }

  private mount(call: Call, child: string, url: string, guards: Guard[]): void {
    this.facts.mounts.push({ ...this.addition(call, url, guards), child });
  }

  private guardsIn({ run }: Call, nodes: Node[]): Guard[] {
    return nodes.flatMap((node) => guardsOf(run, run.frame.scope, node, true));
  }

  private register(call: Call): void {
    const { node, name, run } = call;
    const given = node.args
      .filter((one) => !one.name || one.name === 'view_func')
      .map(({ value }) => value);
    const [last, url] = [given.at(-1), urlIn(call)];
    const isChained = node.callee.kind === 'member' && node.callee.object.kind === 'call';
    if (!last || (given.length < 2 && !isChained)) return;
    if (run.language === 'py') this.facts.urlParameters.push(...parametersIn(url));
    if (run.language === 'py' && writtenName(last) === 'include') return this.include(call, last);
    if (this.routerOf(call) === this.unit.path) this.facts.roots.push(this.unit.path);
    const handler = handlerIn(call, last);
    const wrappers = findAll(
      last,
      (one) =>
        one.kind === 'call' && (!handler || one.start < handler.start || one.end > handler.end),
    );
    const around = [
      ...given.slice(isChained && url === '' ? 0 : 1, -1),
      ...wrappers.flatMap((one) =>
        one.kind === 'call' && one.args.length > 0 ? [one.callee] : [],
      ),
    ];
    const verb =
      /^(?:map|add_)?(get|post|put|patch|delete)$/.exec(name)?.[1] ??
      /^(GET|POST|PUT|PATCH|DELETE) /.exec(url)?.[1];
    const endpoint: Endpoint = {
      ...this.addition(call, url, this.guardsIn(call, around)),
      method: verb?.toLowerCase() ?? 'any',
      handler: handler && placeId(run.project, handler.start),
    };
    this.endpoints.set(node, endpoint);
    this.facts.endpoints.push(endpoint);
  }

  /** Django's routers are its `urls.py` files. */
  private include(call: Call, node: Node): void {
    const given = node.kind === 'call' ? node.args[0]?.value : undefined;
    // With a namespace, the module is the first of a pair. It may be a name or the module itself.
    const first = given?.kind === 'list' ? given.items[0] : given;
    const module = first && (stringOf(first) ?? peek(call.run, call.run.frame.scope, first)?.path);
    const target = module && call.run.project.imports.resolve(this.unit, module, []);
    if (target) this.mount(call, target.path, urlIn(call), []);
  }

  /** `app.use('/admin', requireAdmin, router)` and its like. */
  private use(call: Call): void {
    const { run, node, args } = call;
    const positional = node.args.filter(({ name }) => !name).map(({ value }) => value);
    const routers = args
      .map((value) => resolved(run, value))
      .map(({ site, path = '' }) =>
        MAKES_ROUTER.test(path) && !/\.(json|static|urlencoded|raw|text)$/.test(path)
          ? site
          : undefined,
      );
    const options = node.args
      .filter(({ name }) => name === 'dependencies')
      .map(({ value }) => value);
    const others = positional.filter(
      (one, index) => routers[index] === undefined && !/route|controller/i.test(writtenName(one)),
    );
    const guards = this.guardsIn(call, [
      ...others.filter(
        (one) =>
          !writtenName(one).startsWith('require') ||
          one.kind !== 'call' ||
          !stringOf(one.args[0]?.value),
      ),
      ...options,
    ]);
    for (const site of routers)
      if (site !== undefined) this.mount(call, placeId(run.project, site), urlIn(call), guards);
    const url = /^\//.test(urlIn(call)) ? urlIn(call) : '';
    if (guards.length > 0 && routers.every((site) => site === undefined))
      this.facts.middleware.push(this.addition(call, url, guards));
  }

  /** A call that gives a router under another one, such as `r.Group("/admin", auth)`. */
  private derive(call: Call): void {
    const { run, node, name } = call;
    const [child, last] = [placeId(run.project, node.end), node.args.at(-1)?.value];
    const given = node.args
      .filter((one) => !one.name || one.name === 'dependencies')
      .map(({ value }) => value)
      .filter(({ kind }) => kind !== 'function');
    const named =
      /^(middleware|requireauthorization|can)$/.test(name) || given[0]?.kind === 'record';
    const isPlain =
      /^(name|as|controller|namespace|methods|prefix|blueprint|route|flask|quart)$/.test(name);
    const guards = named
      ? guardsNamed(`${name} ${given.map(wordsOf).join(' ')}`)
      : this.guardsIn(call, isPlain ? [] : given);
    const url =
      /^(middleware|can|name|as|methods)$/.test(name) ||
      (name === 'blueprint' && !call.named.has('url_prefix'))
        ? ''
        : urlIn(call);
    if (/^(apirouter|blueprint|router)$/.test(name) || MAKES_APP.test(call.path)) {
      if (guards.length > 0 || url)
        this.facts.mounts.push({ ...this.addition(call, url, guards), router: child, child });
      return;
    }
    this.mount(call, child, url, guards);
    const endpoint = this.endpointUnder(node);
    endpoint?.guards.push(...guards);
    if (endpoint && name === 'methods')
      endpoint.method = stringIn(call.args[0])?.toLowerCase() ?? 'any';
    if (last?.kind !== 'function') return;
    this.groups.push({ around: last, router: child });
    const inner = last.parameters[0]?.target.start;
    if (inner !== undefined)
      this.facts.mounts.push({
        ...this.addition(call, '', []),
        router: child,
        child: placeId(run.project, inner),
      });
  }

  /** The route that a chain such as `Route::get(...)->middleware('auth')` starts with. */
  private endpointUnder({ callee }: NodeOf<'call'>): Endpoint | undefined {
    if (callee.kind !== 'member' || callee.object.kind !== 'call') return undefined;
    return this.endpoints.get(callee.object) ?? this.endpointUnder(callee.object);
  }

  /** A router is given to a function of the project, which adds routes to it or wraps it. */
  private handOver(call: Call, { parameters, name }: FunctionNode): void {
    const { project } = call.run;
    for (const [index, { target, type = '' }] of parameters.entries()) {
      const { site, path = '' } = call.args[index] ?? {};
      if (
        site === undefined ||
        (![writtenName(target), type].some((one) => ROUTER_NAME.test(one)) &&
          !MAKES_ROUTER.test(path))
      )
        continue;
      const addition = { ...this.addition(call, '', []), router: placeId(project, site) };
      this.facts.mounts.push({ ...addition, child: placeId(project, target.start) });
      const guards = /routes?$|endpoints?$|^(register|setup|init)/i.test(name)
        ? []
        : guardsNamed(name);
      if (guards.length > 0) this.facts.middleware.push({ ...addition, path: '', guards });
    }
  }
}
