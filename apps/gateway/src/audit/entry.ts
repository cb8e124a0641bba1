import {
  type AuditChange,
  type AuditedAction,
  changesBetween,
  isRecord,
  shorten,
  storableText,
} from '#contracts';
import type { Snapshot } from './declaration.js';

const MAX_NAME = 200;

/** `allow_list.added` and a name make `The allow list "name" was added.` */
function sentence(action: string, name: string | null): string {
  const [noun, verb] = action.replaceAll('_', ' ').split('.');
  return `The ${noun}${name ? ` "${name}"` : ''} was ${verb}.`;
}

export function describeAction(action: string, object: Snapshot): AuditedAction {
  const name = object.name ? shorten(storableText(object.name), MAX_NAME) : null;
  const summary = object.summary ?? sentence(action, name ?? object.id ?? null);
  return { action, target: object.id ?? null, targetName: name, summary };
}

/** The entry as it stands if the outcome never becomes known. */
export function describeAttempt(action: string, object: Snapshot): AuditedAction {
  const entry = describeAction(action, object);
  return { ...entry, summary: entry.summary.replace(/ was ([\w ]+\.)$/, ' may have been $1') };
}

/** A route that neither deletes its object nor describes it afterwards has changed no field. */
export function changesOf(method: string, before: Snapshot, after: Snapshot): AuditChange[] {
  if (method === 'DELETE') return changesBetween(before.fields ?? after.fields ?? {}, {});
  return after.fields ? changesBetween(before.fields ?? {}, after.fields) : [];
}

export function secretsSet(paths: string[], body: object): AuditChange[] {
  const valueAt = (path: string): unknown =>
    path.split('.').reduce<unknown>((at, name) => (isRecord(at) ? at[name] : undefined), body);
  return paths
    .filter((path) => valueAt(path) !== undefined)
    .map((field) => ({ field, from: null, to: valueAt(field) === null ? null : '(secret)' }));
}
