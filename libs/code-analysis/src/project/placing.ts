// From offsets in the project to paths and lines.
import type { Confidence, TraceStep } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import type { Span } from '../ir/ir.js';
import { isUnclear } from '../rules/clarity.js';
import { RULES } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { fieldOf } from '../values/records.js';
import { isCallers, type Origin, type Step, type Taint } from '../values/taint.js';
import type { Project } from './project.js';

const SOURCES: Record<Origin, string> = {
  request: 'Request data',
  model: "A model's output",
  tool: 'An argument that a model passes to a tool',
  archive: 'The name of an entry in an archive',
  remote: "Another server's reply",
  local: "The program's own input",
  parameter: 'A parameter whose callers are not in sight',
  stored: 'Stored data, which a user may have written',
  record: 'A stored record',
  unknown: 'Data whose source is not in sight',
  'request object': 'The request',
  random: 'A predictable number',
  error: 'An error',
};

export function lineAt(project: Project, span: Span): { path: string; line: number } | undefined {
  const unit = project.unitAt(span);
  return unit && { path: unit.path, line: unit.lineOf(span) };
}

export function traceOf(project: Project, taint: Taint): TraceStep[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = taint.trail; step; step = step.previous) steps.push(step);
  const trace = steps.reverse().flatMap(({ at, through }, index): TraceStep[] => {
    const place = lineAt(project, at);
    if (!place) return [];
    if (index > 0) return [{ ...place, kind: 'step', description: `Passes through ${through}` }];
    return [{ ...place, kind: 'source', description: `${SOURCES[taint.origin]}: ${through}` }];
  });
  return trace.filter(
    ({ path, line }, index) => line !== trace[index - 1]?.line || path !== trace[index - 1]?.path,
  );
}

function confidenceOf({ rule, taint, isWeak, isDoubtful }: Match): Confidence | undefined {
  if (!taint) return undefined;
  if (isDoubtful || (isWeak && !isCallers(taint))) return 'low';
  return isWeak || taint.assumed || RULES[rule].isHeuristic ? 'medium' : 'high';
}

export function placed(project: Project, match: Match): Placed | undefined {
  const { rule, at, isWeak, severity, secret, taint, sink, within } = match;
  const unit = project.unitAt(at);
  return (
    unit && {
      ...{ rule, isWeak, secret },
      severity: isUnclear(match) ? 'MEDIUM' : severity,
      path: unit.path,
      at: unit.inFile(at),
      confidence: confidenceOf(match),
      handler: within && placeId(project, within.start),
      functionName: within?.name,
      isValue: /([=<>(,]|like|order by|limit|offset)\s*['"]?%?$/i.test(taint?.before ?? ''),
      via: taint && [...new Set(match.readers?.flatMap((one) => project.unitAt(one)?.path ?? []))],
      parameter: taint && /^(\w+)@\d+($|#)/.exec(taint.key)?.[1],
      field: taint && fieldOf(taint),
      trace: taint && traceOf(project, taint),
      sinkLine: sink && lineAt(project, sink),
    }
  );
}

/** Names a place in the same way in every thread, whatever else that has parsed. */
export function placeId(project: Project, offset: number): string {
  const unit = project.unitAt({ start: offset, end: offset });
  return `${unit?.path}:${offset - (unit?.base ?? 0)}`;
}
