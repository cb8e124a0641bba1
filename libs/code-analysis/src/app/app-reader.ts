import { peek } from '../flow/names.js';
import { isModelClass } from '../flow/records.js';
import type { Call, Observer, Run } from '../flow/run.js';
import { type Node, type NodeOf, writtenName } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import { lineAt, placed, placeId, traceOf } from '../project/placing.js';
import type { Project } from '../project/project.js';
import type { Unit } from '../project/unit.js';
import type { Route } from '../routes/routes.js';
import type { Effect } from '../rules/effect.js';
import { ruleForFlow } from '../rules/index.js';
import { bits } from '../values/hazards.js';
import { modelName, partsOfRecord } from '../values/records.js';
import { isGuessed, isRecord } from '../values/taint.js';
import type { Closure, Value } from '../values/value.js';
import { ANY_FIELD, type AppFacts, noFacts, WHOLE_APP } from './facts.js';
import { fieldsStoredBy } from './form-classes.js';
import { guardsNamed, guardsOfMiddleware, withCallees } from './guards.js';
import { handlerOf, mayHandleRequests } from './handlers.js';
import { marksOf } from './marks.js';
import { RouterReader } from './routers.js';

const RUNS_BEFORE_ROUTES = /\.(before_(app_)?request|middleware)$/;
const HAS_OWNER = /\b(user|owner|author)(_?id)?\b|\bUser\b|AUTH_USER_MODEL/i;

/** A stored address or pattern is what its owner meant to store. These sinks are never meant. */
const STORED_HAZARDS = bits(
  'sql',
  'command',
  'code',
  'template',
  'xss',
  'path',
  'include',
  'deserialize',
);

/** Gathers what a file shows of its application, while the interpreter runs it. */
export class AppReader implements Observer {
  private readonly facts = noFacts();
  private readonly routers: RouterReader;
  private readonly handlers = new Map<Effect, string>();

  constructor(
    private readonly project: Project,
    private readonly unit: Unit,
  ) {
    this.routers = new RouterReader(unit, this.facts);
  }

  called(call: Call, callee: Value): void {
    this.routers.read(call, callee);
  }

  analysed(run: Run, closure: Closure, effects: Effect[]): void {
    const { node } = closure;
    const route = run.routeOf(node);
    // Inner functions are analysed first.
    for (const effect of effects) {
      if (effect.kind === 'store' && !this.handlers.has(effect))
        this.handlers.set(effect, placeId(this.project, node.start));
    }
    const hook = node.decorators.find((one) => RUNS_BEFORE_ROUTES.test(writtenName(one)));
    if (hook) return this.addHook(run, closure, hook);
    if (route ? route.method === 'tool' : !mayHandleRequests(node)) return;
    const handler = handlerOf(run, this.unit, closure, effects);
    this.facts.handlers.push(handler);
    // A route that a call registers has been read from that call.
    if (route?.at !== node) return;
    // A Django view looks like any helper that takes a request, until `urls.py` names it.
    const isUnconfirmed = this.unit.language === 'py' && !route.marker && !closure.owner;
    if (isUnconfirmed && this.project.files.endingIn('urls.py').length > 0) return;
    const { path, at, id } = handler;
    this.facts.endpoints.push({
      router: this.routerOf(run, closure, route.marker),
      path,
      at,
      url: route.path,
      guards: [],
      method: route.method,
      handler: id,
    });
  }

  finish(effects: Effect[]): AppFacts {
    for (const effect of effects) this.addEffect(effect);
    for (const node of findAll(this.unit.program, ({ kind }) => kind === 'class')) {
      if (node.kind === 'class') this.addClass(node);
    }
    const { marks, unreadCalls } = this.facts;
    return {
      ...this.facts,
      marks: [...marks, ...marksOf(this.unit)],
      unreadCalls: [...new Set(unreadCalls)],
    };
  }

  private addClass(node: NodeOf<'class'>): void {
    const place = { path: this.unit.path, line: this.unit.lineOf(node) };
    const trace = [
      { ...place, kind: 'source' as const, description: `Request data: ${node.name}` },
    ];
    for (const stored of fieldsStoredBy(node))
      this.facts.stores.push({ ...stored, safe: 0, trace });
    const fields = isModelClass({ bases: node.bases, node })
      ? node.members.filter(({ kind }) => kind !== 'function')
      : [];
    if (fields.some((one) => HAS_OWNER.test(wordsOf(one))))
      this.facts.ownedModels.push(modelName(node.name));
  }

  /** The router in a decorator such as `@admin.route(...)`. */
  private routerOf(run: Run, { scope }: Closure, decorator: Route['marker']): string {
    const callee = decorator?.kind === 'call' ? decorator.callee : decorator;
    if (callee?.kind !== 'member') return WHOLE_APP;
    const node = { ...callee, kind: 'call' as const, callee, args: [] };
    return this.routers.routerOf({ run, node, receiver: peek(run, scope, callee.object) });
  }

  private addHook(run: Run, closure: Closure, hook: Node): void {
    const guards = [
      ...guardsNamed(`${closure.node.name} ${closure.node.decorators.map(wordsOf).join(' ')}`),
      ...guardsOfMiddleware(withCallees(run, closure, 2)),
    ];
    const isForAll = writtenName(hook).endsWith('app_request');
    if (isForAll && guards.includes('authentication')) this.facts.marks.push('guards every route');
    const router = this.routerOf(run, closure, hook);
    this.facts.middleware.push({ router, path: '', at: this.unit.inFile(hook), url: '', guards });
  }

  private addEffect(effect: Effect): void {
    const { project, facts } = this;
    const { taint, at } = effect;
    const record = taint && isRecord(taint) ? partsOfRecord(taint) : undefined;
    // A driver's rows are read by position, which does not tell the column.
    if (
      record &&
      effect.kind === 'reach' &&
      effect.hazard === 'xss' &&
      /\.\d+$/.test(taint?.key ?? '')
    )
      record.field ??= ANY_FIELD;
    if (effect.kind === 'owned') facts.ownedModels.push(effect.model);
    else if (effect.kind === 'unread call') facts.unreadCalls.push(effect.name);
    else if (effect.kind === 'store' && taint) {
      const { model, field } = effect;
      const step = {
        line: 1,
        ...lineAt(project, at),
        kind: 'step' as const,
        description: 'Is stored',
      };
      facts.stores.push({
        model,
        field,
        safe: taint.safe,
        trace: [...traceOf(project, taint), step],
        handler: this.handlers.get(effect),
      });
    } else if (effect.kind === 'reach' && record?.field && bits(effect.hazard) & STORED_HAZARDS) {
      // A whole path is stored in order to be opened. A name under a folder is not meant to leave it.
      if (effect.hazard === 'path' && taint?.before === '') return;
      const match = placed(project, { rule: ruleForFlow(effect.hazard, 'record'), at, taint });
      if (match)
        facts.storedUses.push({ ...record, field: record.field, hazard: effect.hazard, match });
    } else if (effect.kind === 'render') {
      const { template, variable, isSafe } = effect;
      const step = {
        line: 1,
        ...lineAt(project, at),
        kind: 'step' as const,
        description: `Is given to the template as ${variable}`,
      };
      const trace = taint && !record ? [...traceOf(project, taint), step] : undefined;
      const source = { trace, record, isGuessed: taint && isGuessed(taint) };
      facts.renders.push({ template, variable, isSafe, path: this.unit.path, ...source });
    }
  }
}
