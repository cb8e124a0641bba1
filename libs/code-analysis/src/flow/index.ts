import type { Project } from '../project/project.js';
import type { Unit } from '../project/unit.js';
import type { Effect } from '../rules/effect.js';
import type { Match } from '../rules/match.js';
import { evaluate } from './evaluate.js';
import { analysePending, SUMMARY_STEPS } from './functions.js';
import { type Observer, OutOfSteps, REACH, Run } from './run.js';

export interface Flow {
  matches: Match[];
  effects: Effect[];
  isComplete: boolean;
}

/** Analyses a file's functions, and follows their calls into the rest of the project. */
export function followData(project: Project, unit: Unit, observer: Observer): Flow {
  const run = new Run({ project, evaluate, summarySteps: SUMMARY_STEPS }, unit, REACH.knownSource);
  run.observer = observer;
  const { matches, effects, store } = run;
  const start = store.mark();
  try {
    evaluate(run, unit.program);
    analysePending(run, run.frame.scope);
    return { matches, effects, isComplete: true };
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
    return { matches, effects, isComplete: false };
  } finally {
    // What this file did to the modules that it imports must not be seen by the next file.
    store.undo(start);
  }
}
