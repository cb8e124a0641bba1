// The client's data in the parameters of a function that a framework calls.
import { type FunctionNode, type Span, writtenName } from '../ir/ir.js';
import { operationOf } from '../project/operations.js';
import type { Input } from '../routes/entries.js';
import { writeSlot } from '../values/contents.js';
import { bits } from '../values/hazards.js';
import { withTraits } from '../values/taint.js';
import { CLEAN, constant, type Value } from '../values/value.js';
import { fromSource } from './access.js';
import type { Run } from './run.js';

function inputsOf(run: Run, node: FunctionNode): Input[] {
  const unit = run.project.unitAt(node);
  const texts = unit?.language === 'py' && operationOf(run.project.files, unit.path, node.name);
  if (!texts) return unit?.entries.get(node) ?? [];
  return node.parameters.flatMap(({ target }, parameter) => {
    const place = texts.get(writtenName(target));
    const safe = place === 'path' ? bits('path', 'include') : 0;
    return place ? { parameter, fields: [], safe } : [];
  });
}

function dataOf({ safe, closed = [] }: Input, name: string, at: Span): Value {
  const { taints, path } = fromSource('request', name, at, `${name}@${at.start}`);
  const data: Value = { taints: withTraits(taints, safe), path };
  return closed.reduce((all, field) => writeSlot(all, constant(field), CLEAN), data);
}

function withField(whole: Value, [field, ...deeper]: string[], data: Value): Value {
  if (field === undefined) return data;
  return writeSlot(whole, constant(field), withField(CLEAN, deeper, data));
}

/** `unknown` is what the parameter holds otherwise. */
export function withClientData(run: Run, node: FunctionNode, index: number, unknown: Value): Value {
  const at = node.parameters[index]?.target ?? node;
  return inputsOf(run, node)
    .filter(({ parameter }) => parameter === index)
    .reduce((whole, input) => {
      const name = input.fields.at(-1) ?? unknown.path ?? 'argument';
      return withField(whole, input.fields, dataOf(input, name, at));
    }, unknown);
}
