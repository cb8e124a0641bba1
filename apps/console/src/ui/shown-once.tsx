import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Notice } from './states';
import { CodeBlock } from './text';

interface ShownOnceProps {
  /** Such as "API key". */
  what: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

/** A secret that the API will not give again. Only its button closes it, so no stray key loses it. */
export function ShownOnce({ what, secret, onClose, children }: ShownOnceProps): ReactNode {
  return (
    <Dialog title={`Your new ${what}`}>
      <Notice tone="medium">Copy it now. It is shown only this once.</Notice>
      <CodeBlock text={secret} what={what} />
      {children}
      <div className="row form-actions">
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
