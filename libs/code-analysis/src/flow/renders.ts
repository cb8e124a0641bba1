// What code hands to a template. Whether the template escapes it is decided with the whole project.
import { isHarmless } from '../values/contexts.js';
import { modelName } from '../values/records.js';
import { isKnownSource, isRecord, newTaint, traitsOf } from '../values/taint.js';
import { recordOf, stringIn, type Value } from '../values/value.js';
import type { Call, Run } from './run.js';
import type { Span } from '../ir/ir.js';

const RENDERS =
  /^(render(_template|_to_string|_to_response|file)?|templateresponse|view|executetemplate|html|modelandview)$/;
/** These hand over one variable, for a template that is named elsewhere. */
const ADDS_VARIABLE =
  /(model|map|mav|view|request|req)\w*\.(addAttribute|addObject|setAttribute)$/i;
const MAX_VARIABLES = 40;

function noteVariable(run: Run, at: Span, template: string, variable: string, value: Value): void {
  if (value.fields && !variable.includes('.')) {
    for (const [name, field] of [...value.fields].slice(0, MAX_VARIABLES))
      noteVariable(run, at, template, `${variable}.${name}`, field);
    if (!value.rest) return;
  }
  const { taints } = value.fields && value.rest ? value.rest : value;
  const unsafe = taints.filter((one) => !isHarmless('xss', one, traitsOf(one, run.store.facts)));
  // What a model's method gives is not what the model was made of, so it counts as a record.
  const asRecord =
    value.type && unsafe.length > 0
      ? newTaint('record', `${modelName(value.type.name)}@`, at, variable)
      : undefined;
  const taint = asRecord ?? unsafe.find(isKnownSource) ?? unsafe.find(isRecord);
  run.effects.push({ kind: 'render', at, template, variable, taint, isSafe: unsafe.length === 0 });
}

export function noteRender({ run, node, name, written, args, named }: Call): void {
  const [first, second] = args;
  if (ADDS_VARIABLE.test(written) && second)
    return noteVariable(run, node, '', stringIn(first) ?? '', second);
  const template = RENDERS.test(name)
    ? [...args.slice(0, 2), named.get('name')].map(stringIn).find(Boolean)
    : undefined;
  if (template === undefined) return;
  const contexts = [...args, named.get('context'), named.get('locals'), recordOf(named)];
  for (const [variable, value] of contexts
    .flatMap((one) => [...(one?.fields ?? [])])
    .slice(0, MAX_VARIABLES))
    noteVariable(run, node, template, variable, value);
}

/** A Rails controller's instance variables are its template's, as is ASP.NET's `ViewBag`. */
export function noteViewVariable(
  run: Run,
  at: Span,
  { path = '' }: Value,
  field: string,
  value: Value,
): void {
  const isInController = run.frame.unit.path.endsWith('_controller.rb');
  if ((isInController && field.startsWith('@')) || /^View(Bag|Data)$/.test(path))
    noteVariable(run, at, '', field.replace('@', ''), value);
}
