import { type ComponentProps, type ReactNode, use, useId } from 'react';
import { FieldErrors } from './form';
import { placeIn } from './form-errors';
import { words } from './format';

export interface FieldProps {
  name: string;
  label: string;
  hint?: ReactNode;
}

interface Wiring {
  id: string;
  name: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

function useProblem(name: string, label: string): string | undefined {
  const error = use(FieldErrors).find(({ control }) => control === name);
  return error && `${[label, placeIn(error)].filter(Boolean).join(', ')} ${error.message}`;
}

export function Field(props: FieldProps & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const { name, label, hint, children } = props;
  const id = useId();
  const error = useProblem(name, label);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, name, 'aria-invalid': Boolean(error), 'aria-describedby': `${id}-hint` })}
      <small id={`${id}-hint`} className={error ? 'invalid' : undefined}>
        {error ?? hint}
      </small>
    </div>
  );
}

export function TextField(props: FieldProps & ComponentProps<'input'>): ReactNode {
  const { name, label, hint, ...input } = props;
  return (
    <Field {...{ name, label, hint }}>
      {(wiring) => <input autoComplete="off" autoCapitalize="off" {...wiring} {...input} />}
    </Field>
  );
}

export function NewPasswordField(props: FieldProps): ReactNode {
  return (
    <TextField
      {...props}
      type="password"
      autoComplete="new-password"
      hint="8 to 256 characters, and not a common password."
      minLength={8}
      required
    />
  );
}

export function CodeField({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  return (
    <TextField
      name="code"
      label="Code"
      hint="From your authenticator app, or a recovery code."
      autoComplete="one-time-code"
      autoFocus={autoFocus}
      required
    />
  );
}

export function TextArea(
  props: FieldProps & ComponentProps<'textarea'> & { code?: boolean },
): ReactNode {
  const { name, label, hint, code, ...area } = props;
  // Some browsers send what they check for spelling to their maker.
  const asCode = code && { className: 'mono', spellCheck: false, autoCapitalize: 'off' };
  return (
    <Field {...{ name, label, hint }}>
      {(wiring) => <textarea rows={3} {...asCode} {...wiring} {...area} />}
    </Field>
  );
}

/** API values, which are shown in words, or values with their own labels. */
export type Choices = readonly string[] | Record<string, string>;

function labelled(choices: Choices): [value: string, label: string][] {
  return Array.isArray(choices)
    ? choices.map((value: string) => [value, words(value)])
    : Object.entries(choices);
}

export function labelsOf<T>(
  items: readonly T[],
  entryOf: (item: T) => [value: string, label: string],
): Choices {
  return Object.fromEntries(items.map(entryOf));
}

export function Options({ choices }: { choices: Choices }): ReactNode {
  return labelled(choices).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function SelectField(
  props: FieldProps & ComponentProps<'select'> & { choices: Choices; none?: string },
): ReactNode {
  const { name, label, hint, choices, none, ...select } = props;
  return (
    <Field {...{ name, label, hint }}>
      {(wiring) => (
        <select {...wiring} {...select}>
          {none && <option value="">{none}</option>}
          <Options choices={choices} />
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  ...box
}: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...box} />
      {label}
    </label>
  );
}

export function CheckboxGroup(
  props: FieldProps & { choices: Choices; checked?: readonly string[] },
): ReactNode {
  const { name, label, hint, choices, checked = [] } = props;
  const error = useProblem(name, label);
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="checks">
        {labelled(choices).map(([value, text]) => (
          <Checkbox
            key={value}
            name={name}
            value={value}
            label={text}
            defaultChecked={checked.includes(value)}
          />
        ))}
      </div>
      <small className={error ? 'invalid' : undefined}>{error ?? hint}</small>
    </fieldset>
  );
}
