import { LoaderCircle, Lock, type LucideIcon } from 'lucide-react';
import { type ReactNode, use, useRef, useState } from 'react';
import { refusalOf } from '../api/access';
import { AccountContext } from '../api/account';
import type { Route } from '../api/types';
import { toast } from './toasts';

export interface ButtonProps {
  children?: ReactNode;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  look?: 'primary' | 'quiet' | 'danger';
  /** The route that it leads to. If the tier or role bars that, the button is locked and says why. */
  needs?: Route;
  /** While a returned promise is open the button is busy, and a failure is shown. */
  onClick?: () => unknown;
  type?: 'submit';
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { children, icon, label, look = '', needs, onClick, type = 'button' } = props;
  const account = use(AccountContext);
  const refusal = needs && account && refusalOf(needs, account);
  const [isWorking, setWorking] = useState(false);
  const isBusy = props.busy ?? isWorking;
  const ownIcon = isBusy ? LoaderCircle : icon;
  const Icon = refusal ? Lock : ownIcon;

  // A second click can come before the first has made the button busy.
  const isRunning = useRef(false);
  function run(): void {
    const result = !isRunning.current && onClick?.();
    if (!(result instanceof Promise)) return;
    setWorking((isRunning.current = true));
    void result
      .catch((error: Error) => toast(error.message, true))
      .then(() => setWorking((isRunning.current = false)));
  }

  // Not `disabled`, which would take the focus away and hide the reason from keyboard and touch.
  return (
    <button
      type={type}
      className={`button ${look}`}
      aria-label={label}
      aria-disabled={Boolean(refusal) || isBusy}
      title={refusal?.message ?? label}
      onClick={(event) => {
        if (refusal || isBusy) event.preventDefault();
        if (refusal) toast(refusal.message);
        else if (!isBusy) run();
      }}
    >
      {Icon && <Icon className={isBusy ? 'spinning' : undefined} />}
      {children}
    </button>
  );
}
