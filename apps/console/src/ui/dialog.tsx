import { X } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useId, useRef, useState } from 'react';
import { Button, type ButtonProps } from './button';
import { Form } from './form';

/** Opens a <dialog> as it appears. The browser then traps the focus, and we give it back. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    const fields = element?.querySelectorAll<HTMLInputElement>('input, select, textarea') ?? [];
    ([...fields].find((field) => field.required && !field.value) ?? fields[0])?.focus();
    return () => {
      // The opener may be gone, as with the row that it deleted.
      const next = opener?.isConnected ? opener : document.querySelector('main');
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    };
  }, []);
  return dialog;
}

interface DialogProps {
  title: string;
  /** Without this, the dialog cannot be dismissed. */
  onClose?: () => void;
  children: ReactNode;
}

export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog
      ref={useModal()}
      className="dialog"
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => (onClose ? onClose() : currentTarget.showModal())}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        {onClose && <Button look="quiet" icon={X} label="Close" onClick={onClose} />}
      </header>
      <div className="stack">{children}</div>
    </dialog>
  );
}

interface DialogButtonProps extends Omit<ButtonProps, 'onClick'> {
  title: string;
  dialog: (close: () => void) => ReactNode;
}

export function DialogButton({ title, dialog, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {dialog(close)}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmButtonProps extends Omit<ButtonProps, 'onClick' | 'children'> {
  children: string;
  title: string;
  consequence: string;
  onConfirm: () => Promise<unknown>;
}

/** For what cannot be undone. */
export function ConfirmButton({ consequence, onConfirm, ...rest }: ConfirmButtonProps): ReactNode {
  return (
    <DialogButton
      {...rest}
      dialog={(close) => (
        <Form submit={rest.children} look="danger" onSubmit={onConfirm} onDone={close}>
          <p>{consequence}</p>
        </Form>
      )}
    />
  );
}
