import type { Match } from '../rules/match.js';
import type { Confidence, TraceStep } from './finding.js';

/** A match as plain data that can leave its thread: `at` is in its file, and its taint is told as a trace. */
export interface Placed extends Omit<
  Match,
  'taint' | 'sink' | 'isDoubtful' | 'within' | 'depth' | 'readers'
> {
  path: string;
  confidence?: Confidence;
  /** The function whose analysis found it, named as a handler is. */
  handler?: string;
  functionName?: string;
  /** The data stands where a value does, as against a clause that is put together in code. */
  isValue?: boolean;
  /** Other files that decide whether this is a finding, such as those of its route's mounts or of a check. */
  via?: string[];
  /** The parameter that the data came in by, if it did. */
  parameter?: string;
  /** The field that the data is, if it is one. */
  field?: string;
  /** Up to the sink, and each step with its path. */
  trace?: TraceStep[];
  /** The sink, where `at` is a call that only hands the data on to it. */
  sinkLine?: { path: string; line: number };
}
