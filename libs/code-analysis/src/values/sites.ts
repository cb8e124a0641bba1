import type { Node, NodeOf, Span } from '../ir/ir.js';
import type { Language } from '../languages/languages.js';
import type { Value } from './value.js';

// The calls and settings that library rows are matched against.

/** The code around a call or a setting. */
export interface CodeContext {
  readonly path: string;
  readonly program: Node;
  readonly language: Language;
  readonly isJavaScript: boolean;
  /** The innermost function with a name, or the whole file. */
  readonly surroundings: Node;
  readonly functionName: string;
}

/** A call with its operands evaluated. */
export interface CallSite {
  run: CodeContext;
  node: NodeOf<'call'>;
  /** The last part of the callee's name, in lower case. */
  name: string;
  path: string;
  written: string;
  receiver?: Value;
  args: Value[];
  named: ReadonlyMap<string, Value>;
}

/** A value given a name: an assignment, a named argument, or an entry of a record. */
export interface SettingSite {
  run: CodeContext;
  at: Span;
  name: string;
  /** The object or function that it is set on. Empty for a plain variable. */
  owner: string;
  value: Value;
  valueNode?: Node;
}
