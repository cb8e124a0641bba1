// What Pydantic and FastAPI let through of a request.
import { make, type Parameter, stringOf } from '../ir/ir.js';
import { findAll, wordsOf } from '../ir/walk.js';
import { traitsOfMatch } from '../values/patterns.js';
import { type ClassInfo, recordOf, type Value } from '../values/value.js';
import { isData, memberOf } from './access.js';
import { basesOf, typeOf } from './classes.js';
import type { Call, Model, Run } from './run.js';

const MAX_BASES = 6;

function lineageOf(run: Run, type: ClassInfo, depth = 0): ClassInfo[] {
  const bases = depth < MAX_BASES ? basesOf(run, type) : [];
  return [type, ...bases.flatMap((base) => lineageOf(run, base, depth + 1))];
}

/** The keys are the model's own fields, unless it allows others. */
function dump({ run, receiver, node }: Call): Value | undefined {
  if (run.language !== 'py' || !receiver || !isData(receiver)) return undefined;
  const type = typeOf(run, receiver);
  const lineage = type ? lineageOf(run, type) : [];
  const isClosed =
    lineage.some(({ bases }) => bases.some((base) => /(Base|SQL)Model$/.test(base))) &&
    !lineage.some((one) => /\ballow\b/.test(wordsOf(one.node)));
  if (!isClosed) return { taints: receiver.taints };
  const names = lineage.flatMap(({ scope }) =>
    [...scope.cells].flatMap(([name, { value }]) => (value?.closure || value?.type ? [] : name)),
  );
  const fieldOf = (name: string): Value =>
    memberOf(run, receiver, make('member', node, { object: node.callee, name, at: node.start }));
  return recordOf(new Map(names.map((name) => [name, fieldOf(name)])));
}

export const SCHEMAS: Record<string, Model> = { 'dict model_dump': dump };

/** The traits of a parameter that is declared as `Query(pattern="^(asc|desc)$")`. */
export function traitsOfDeclared({ initial, decorators = [] }: Parameter): number {
  const pattern = [...(initial ? [initial] : []), ...decorators]
    .flatMap((one) => findAll(one, ({ kind }) => kind === 'call'))
    .flatMap((call) => (call.kind === 'call' ? call.args : []))
    .find(({ name }) => name === 'pattern' || name === 'regex');
  const text = stringOf(pattern?.value);
  return text ? traitsOfMatch({ pattern: text, flags: '' }, { start: false, end: false }) : 0;
}
