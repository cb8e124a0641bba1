import type { FunctionNode, Node } from '../ir/ir.js';
import type { Language } from '../languages/languages.js';
import type { Library } from '../libraries/library.js';
import type { Route } from '../routes/routes.js';
import type { Match } from '../rules/match.js';
import type { CallSite, CodeContext, SettingSite } from '../values/sites.js';
import { type Mark, type Outcome, Store } from '../values/store.js';
import { type Closure, Scope, type Value } from '../values/value.js';

/** Where jumps of one kind end up. */
export interface Exit {
  mark: Mark;
  outcomes: Outcome[];
}

export interface Frame {
  scope: Scope;
  closure?: Closure;
  /** Absent in the function that the analysis started from, whose callers are unknown. */
  returns?: Exit;
  breaks?: Exit;
  continues?: Exit;
  caller?: Frame;
  depth: number;
}

export type Call = CallSite & { run: Run };

/** What a built-in function gives, or undefined if the call is not to it after all. */
export type Model = (call: Call) => Value | undefined;

export type Setting = SettingSite & { run: Run };

export class OutOfSteps extends Error {}

/** One pass of the interpreter over one file. */
export class Run implements CodeContext {
  readonly store = new Store();
  readonly matches: Match[] = [];
  frame: Frame = { scope: new Scope(), depth: 0 };
  /** Functions that are still to be analysed on their own. */
  pending: Closure[] = [];
  readonly queued = new Set<FunctionNode>();
  readonly followed = new Set<FunctionNode>();
  /** How many characters of helpers may still be followed from the present starting point. */
  inliningBudget = { any: 20_000, knownSource: 60_000 };
  thrown?: Value;
  stepsLeft: number;

  constructor(
    readonly program: Node,
    readonly language: Language,
    readonly library: Library,
    readonly routes: ReadonlyMap<FunctionNode, Route>,
    /** Names that are assigned more than once, whose value elsewhere is not known. */
    readonly reassigned: ReadonlySet<string>,
    /** Passed in, because the evaluator and the handlers of each kind of node call each other. */
    private readonly evaluator: (run: Run, node: Node) => Value,
  ) {
    this.stepsLeft = 300_000 + 10 * (program.end - program.start);
  }

  get isJavaScript(): boolean {
    return this.language === 'js' || this.language === 'ts';
  }

  get surroundings(): Node {
    for (let frame: Frame | undefined = this.frame; frame; frame = frame.caller) {
      const node = frame.closure?.node;
      if (node && (node.name !== '' || !frame.returns)) return node;
    }
    return this.program;
  }

  get functionName(): string {
    const { surroundings } = this;
    return surroundings.kind === 'function' ? surroundings.name : '';
  }

  evaluate(node: Node): Value {
    return this.evaluator(this, node);
  }

  report(match: Match): void {
    this.matches.push(match);
  }
}
