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

/** `answers.0.notes` is shown at a control of that name, or else of the first stretch of it that one has. */
function controlFor(field: string, names: string[]): string | undefined {
  const parts = partsOf(field);
  const stretches = parts.flatMap((_, from) =>
    parts.slice(from).map((_, cut) => parts.slice(from, parts.length - cut).join('.')),
  );
  return [field, ...stretches].find((name) => names.includes(name));
}

/** Within a list, the message starts with the rest of the path, as in "item 2 rule must be text". */
function withWholePath({ field, message }: FieldError, known: string[]): FieldError {
  const [start = '', item, word = ''] = /^(?:item (\d+)|(\w+)) /.exec(message) ?? [];
  if (!item && !known.includes(word)) return { field, message };
  const part = item ? Number(item) - 1 : word;
  return withWholePath({ field: `${field}.${part}`, message: message.slice(start.length) }, known);
}

export function fieldErrorsOf(
  error: Error | null,
  form: HTMLFormElement | undefined,
): FieldError[] {
  const names = [...(form?.elements ?? [])].flatMap((one) => one.getAttribute('name') ?? []);
  return ((error instanceof ApiError && error.details.fields) || [])
    .map((one) => withWholePath(one, names.flatMap(partsOf)))
    .map(({ field, message }) => ({
      control: controlFor(field, names),
      field,
      message: message.replace(/`(\w+)`/g, (_, name: string) => words(name).toLowerCase()),
    }));
}

/** The part of a field that lies inside a control, such as `item 3, name` of a pasted list. */
export function placeIn({ field, control = '' }: FieldError): string {
  const at = field.indexOf(control);
  if (at < 0) return '';
  return partsOf(field.slice(at + control.length))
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
