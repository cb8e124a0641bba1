import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Store, useStore } from '../state/store';

const latest = new Store<{ text: string; failed: boolean } | null>(null);

/** A success goes away by itself. A failure stays until it is dismissed or replaced. */
export function toast(text: string, failed = false): void {
  const shown = { text, failed };
  latest.set(shown);
  if (!failed) setTimeout(() => latest.get() === shown && latest.set(null), 4000);
}

export function Toasts(): ReactNode {
  const shown = useStore(latest);
  return (
    <div role="status" className="toasts">
      {shown && (
        <div className={shown.failed ? 'toast failed' : 'toast'}>
          {shown.text}
          <button className="button quiet" aria-label="Dismiss" onClick={() => latest.set(null)}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
