// Django's forms, generic views and serializers store a request's data with no call in the project.
import { lastSegment, type Node, type NodeOf, stringOf, writtenName } from '../ir/ir.js';
import { modelName } from '../values/records.js';
import { ANY_FIELD } from './facts.js';

function setting({ members }: NodeOf<'class'>, name: string): Node | undefined {
  const found = members.find((one) => one.kind === 'assign' && writtenName(one.target) === name);
  return found?.kind === 'assign' ? found.value : undefined;
}

export function fieldsStoredBy(node: NodeOf<'class'>): { model: string; field: string }[] {
  const meta = node.members.find((one) => one.kind === 'class' && one.name === 'Meta');
  const holder = meta?.kind === 'class' ? meta : node;
  const stores = node.bases.some((base) =>
    /(ModelForm|CreateView|UpdateView|ModelSerializer)$/.test(base),
  );
  const [model, fields] = [setting(holder, 'model'), setting(holder, 'fields')];
  if (!stores || !model || !fields) return [];
  const names =
    fields.kind === 'list' ? fields.items.flatMap((one) => stringOf(one) ?? []) : [ANY_FIELD];
  return names.map((field) => ({ model: modelName(lastSegment(writtenName(model))), field }));
}
