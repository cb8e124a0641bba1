import { useMutation } from '@tanstack/react-query';
import { createContext, type ReactNode, useEffect, useRef } from 'react';
import type { Route } from '../api/types';
import { Button } from './button';
import { type FieldError, fieldErrorsOf, summaryOf } from './form-errors';
import { FormValues } from './form-values';
import { Notice } from './states';

export const FieldErrors = createContext<FieldError[]>([]);

interface FormProps {
  submit: string;
  look?: 'primary' | 'danger';
  needs?: Route;
  onSubmit: (values: FormValues) => Promise<unknown>;
  onDone?: (form: HTMLFormElement) => void;
  /** More controls, beside the submit button. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** It may be folded away, or scrolled out of sight. */
function showFault(form: HTMLFormElement | null): void {
  const field = form?.querySelector<HTMLElement>('[aria-invalid=true]');
  field?.closest('details')?.setAttribute('open', '');
  if (field) field.focus();
  else form?.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' });
}

/** After a refusal all that was typed stays, with the API's message at each field that it names. */
export function Form(props: FormProps): ReactNode {
  const { submit, look = 'primary', needs, onSubmit, onDone, actions, children } = props;
  // A second click can come before the first has made the button busy.
  const isSending = useRef(false);
  const { mutate, error, isPending, variables } = useMutation({
    mutationFn: (form: HTMLFormElement) => onSubmit(new FormValues(new FormData(form))),
    onSuccess: (_, form) => onDone?.(form),
    onSettled: () => (isSending.current = false),
  });
  const fieldErrors = fieldErrorsOf(error, variables);
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (error) showFault(element.current);
  }, [error]);

  return (
    <form
      ref={element}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (isSending.current) return;
        isSending.current = true;
        mutate(event.currentTarget);
      }}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key !== 'Enter' || !(ctrlKey || metaKey)) return;
        currentTarget.querySelector<HTMLElement>('[type=submit]')?.click();
      }}
    >
      <FieldErrors value={fieldErrors}>{children}</FieldErrors>
      {error && <Notice tone="critical">{summaryOf(error, fieldErrors)}</Notice>}
      <div className="row form-actions">
        <Button type="submit" look={look} needs={needs} busy={isPending}>
          {submit}
        </Button>
        {actions}
      </div>
    </form>
  );
}
