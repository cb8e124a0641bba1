import type { FunctionNode, Node } from '../ir/ir.js';
import type { Language } from '../languages/languages.js';
import type { Library } from '../libraries/library.js';
import type { Project } from '../project/project.js';
import type { Unit } from '../project/unit.js';
import type { Route } from '../routes/routes.js';
import type { Effect } from '../rules/effect.js';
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
  unit: Unit;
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

/** Is told what the file that is being analysed does. */
export interface Observer {
  called(call: Call, callee: Value): void;
  /** After a function has been analysed on its own. */
  analysed(run: Run, closure: Closure, effects: Effect[]): void;
}

/** What all runs for one file share. */
interface Shared {
  project: Project;
  /** Passed in, because the evaluator and the handlers of each kind of node call each other. */
  evaluate: (run: Run, node: Node) => Value;
  /** For the summaries that the present starting point needs. */
  summarySteps: number;
}

/** How many calls into other files are followed in a row, with an attacker's data and without. */
export const REACH = { knownSource: 8, any: 3 };

/** One pass of the interpreter: over a file, the top of an imported file, or a function to summarise. */
export class Run implements CodeContext {
  readonly store = new Store();
  readonly matches: Match[] = [];
  readonly effects: Effect[] = [];
  frame: Frame;
  observer?: Observer;
  /** Functions that are still to be analysed on their own. */
  pending: Closure[] = [];
  readonly queued = new Set<FunctionNode>();
  readonly followed = new Set<FunctionNode>();
  /** How many characters of helpers may still be followed from the present starting point. */
  inliningBudget = { any: 20_000, knownSource: 60_000 };
  thrown?: Value;
  stepsLeft: number;

  constructor(
    readonly shared: Shared,
    unit: Unit,
    readonly reach: number,
    /** The functions whose summaries wait for this run. */
    readonly waiting: readonly FunctionNode[] = [],
  ) {
    this.frame = { unit, scope: new Scope(), depth: 0 };
    this.stepsLeft = 300_000 + 10 * (unit.program.end - unit.program.start);
  }

  get project(): Project {
    return this.shared.project;
  }

  get path(): string {
    return this.frame.unit.path;
  }

  get program(): Node {
    return this.frame.unit.program;
  }

  get language(): Language {
    return this.frame.unit.language;
  }

  get library(): Library {
    return this.project.libraryOf(this.language);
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

  routeOf(node: FunctionNode): Route | undefined {
    return this.project.unitAt(node)?.routes.get(node);
  }

  /** A framework calls it with a client's data. */
  isEntry(node: FunctionNode): boolean {
    const unit = this.project.unitAt(node);
    return unit !== undefined && (unit.routes.has(node) || unit.entries.has(node));
  }

  evaluate(node: Node): Value {
    return this.shared.evaluate(this, node);
  }

  report(match: Match): void {
    this.matches.push(match);
  }
}
