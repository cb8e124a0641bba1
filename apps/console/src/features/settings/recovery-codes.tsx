import type { ReactNode } from 'react';
import { useDraft } from '../../state/drafts';
import { ShownOnce } from '../../ui/shown-once';

/** Outside the view that asked for them, which may be gone once the factor counts. */
export function useRecoveryCodes(): [string[] | null, (codes: string[] | null) => void] {
  return useDraft<string[] | null>('recovery codes', null);
}

export function RecoveryCodes(): ReactNode {
  const [codes, setCodes] = useRecoveryCodes();
  return (
    codes && (
      <ShownOnce what="recovery codes" secret={codes.join('\n')} onClose={() => setCodes(null)}>
        <p className="muted">
          Each signs you in once without the app. Keep them apart from your phone.
        </p>
      </ShownOnce>
    )
  );
}
