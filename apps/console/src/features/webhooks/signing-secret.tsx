import type { ReactNode } from 'react';
import { ShownOnce } from '../../ui/shown-once';

export function SigningSecret(props: { secret: string; onClose: () => void }): ReactNode {
  return (
    <ShownOnce what="signing secret" {...props}>
      <p className="muted">
        Your receiver verifies each delivery with it, by any Standard Webhooks library. Slack and
        Teams do not need it.
      </p>
    </ShownOnce>
  );
}
