import type { FunctionNode, Node } from '../ir/ir.js';
import { walk } from '../ir/walk.js';
import type { Language } from '../languages/languages.js';
import { libraryOf } from '../libraries/index.js';
import type { Route } from '../routes/routes.js';
import type { Match } from '../rules/match.js';
import { evaluate } from './evaluate.js';
import { analysePending } from './functions.js';
import { OutOfSteps, Run } from './run.js';

function reassignedNames(program: Node): Set<string> {
  const [seen, again] = [new Set<string>(), new Set<string>()];
  walk(program, (node) => {
    if (node.kind !== 'assign' || !('name' in node.target)) return;
    const { name, kind } = node.target;
    // An object's member may have been given its first value in a literal.
    (seen.has(name) || kind === 'member' ? again : seen).add(name);
  });
  return again;
}

export function followData(
  program: Node,
  language: Language,
  routes: ReadonlyMap<FunctionNode, Route>,
): { matches: Match[]; isComplete: boolean } {
  const run = new Run(
    program,
    language,
    libraryOf(language),
    routes,
    reassignedNames(program),
    evaluate,
  );
  try {
    evaluate(run, program);
    analysePending(run, run.frame.scope);
    return { matches: run.matches, isComplete: true };
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
    return { matches: run.matches, isComplete: false };
  }
}
