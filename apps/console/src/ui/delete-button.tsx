import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { write } from '../api/cache';
import type { Input, Reply, Route } from '../api/types';
import { ConfirmButton } from './dialog';

interface DeleteButtonProps<R extends Route> {
  route: R;
  path: Input<R>['path'];
  /** Where "Delete" is not the word for it. */
  verb?: string;
  /** What the question calls the thing. */
  name: string;
  consequence: string;
  /** Where to go afterwards, from the thing's own page. */
  leaveTo?: string;
  onDeleted?: (reply: Reply<R>) => void;
}

export function DeleteButton<R extends Extract<Route, `DELETE ${string}`>>(
  props: DeleteButtonProps<R>,
): ReactNode {
  const { route, path, verb = 'Delete', name, consequence, leaveTo } = props;
  const navigate = useNavigate();
  async function remove(): Promise<void> {
    const reply = await write(route, { path });
    props.onDeleted?.(reply);
    if (leaveTo) await navigate(leaveTo, { replace: true });
  }
  return (
    <ConfirmButton
      look="quiet"
      needs={route}
      title={`${verb} ${name}?`}
      consequence={consequence}
      onConfirm={remove}
    >
      {verb}
    </ConfirmButton>
  );
}
