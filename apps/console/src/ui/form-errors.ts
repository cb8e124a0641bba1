// The API names a field as a path into the body. A form names it by its label.
import { ApiError } from '../api/error';
import { words } from './format';

export interface FieldError {
  /** The name of the form's control, where one stands for the field. */
  control?: string;
  field: string;
  message: string;
}

const partsOf = (field: string): string[] => field.split(/[.[\]]+/).filter(Boolean);

/** `answers.0.notes` is shown at a control of that name, of its start, or else of its end. */
function controlFor(field: string, names: string[]): string | undefined {
  const parts = partsOf(field);
  const starts = parts.map((_, at) => parts.slice(0, parts.length - at).join('.'));
  return [field, ...starts, parts.at(-1)].find((name) => name && names.includes(name));
}

export function fieldErrorsOf(
  error: Error | null,
  form: HTMLFormElement | undefined,
): FieldError[] {
  const names = [...(form?.elements ?? [])].flatMap((one) => one.getAttribute('name') ?? []);
  return ((error instanceof ApiError && error.details.fields) || []).map(({ field, message }) => ({
    control: controlFor(field, names),
    field,
    message: message.replace(/`(\w+)`/g, (_, name: string) => words(name).toLowerCase()),
  }));
}

/** The part of a field that lies inside a control, such as `item 3, name` of a pasted list. */
export function placeIn({ field, control = '' }: FieldError): string {
  if (!field.startsWith(control)) return '';
  return partsOf(field.slice(control.length))
    .map((part) => (/^\d+$/.test(part) ? `item ${Number(part) + 1}` : words(part).toLowerCase()))
    .join(', ');
}

/** What no control shows. */
export function summaryOf(error: Error, fields: FieldError[]): string {
  if (fields.length === 0) return error.message;
  const unmarked = fields.filter(({ control }) => !control);
  if (unmarked.length === 0) return `Check the marked ${fields.length > 1 ? 'fields' : 'field'}.`;
  return unmarked.map((one) => `${words(placeIn(one))} ${one.message}.`).join(' ');
}
