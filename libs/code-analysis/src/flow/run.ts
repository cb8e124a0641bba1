import type { FunctionNode, Node, NodeOf, Span } from '../ir.js';
import type { Language } from '../languages.js';
import type { Library } from '../libraries/library.js';
import type { Route } from '../checks/routes.js';
import type { RuleId } from '../rules/index.js';
import { type Mark, type Outcome, Scope, Store } from './store.js';
import type { Taint } from './taint.js';
import type { Closure, Value } from './value.js';

/** A rule that matched, before it is worded as a finding. */
export interface Match {
  rule: RuleId;
  at: Span;
  taint?: Taint;
  /** Reported at the rule's lower severity. */
  isWeak?: boolean;
  /** Text that must not be shown. */
  secret?: string;
}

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

/** A call with its operands evaluated. */
export interface Call {
  run: Run;
  node: NodeOf<'call'>;
  /** The last part of the callee's name, in lower case. */
  name: string;
  path: string;
  written: string;
  receiver?: Value;
  args: Value[];
  named: ReadonlyMap<string, Value>;
}

/** What a built-in function gives, or undefined if the call is not to it after all. */
export type Model = (call: Call) => Value | undefined;

/** A value given a name: an assignment, a named argument, or an entry of a record. */
export interface Setting {
  run: Run;
  at: Span;
  name: string;
  /** The object or function that it is set on. Empty for a plain variable. */
  owner: string;
  value: Value;
  valueNode?: Node;
}

export class OutOfSteps extends Error {}

/** One pass of the interpreter over one file. */
export class Run {
  readonly store = new Store();
  readonly matches: Match[] = [];
  frame: Frame = { scope: new Scope(), depth: 0 };
  /** Functions that are still to be analysed on their own. */
  pending: Closure[] = [];
  readonly queued = new Set<FunctionNode>();
  readonly followed = new Set<FunctionNode>();
  /** How many characters of helpers may still be followed from the present starting point. */
  allowance = { any: 20_000, knownSource: 60_000 };
  thrown?: Value;
  stepsLeft: number;

  constructor(
    readonly program: Node,
    readonly language: Language,
    readonly library: Library,
    readonly routes: ReadonlyMap<FunctionNode, Route>,
    /** Names that are assigned more than once, whose value elsewhere is not known. */
    readonly reassigned: ReadonlySet<string>,
  ) {
    this.stepsLeft = 300_000 + 10 * (program.end - program.start);
  }

  get isJavaScript(): boolean {
    return this.language === 'js' || this.language === 'ts';
  }

  /** The innermost function with a name, or the whole file. */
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

  report(match: Match): void {
    this.matches.push(match);
  }
}
