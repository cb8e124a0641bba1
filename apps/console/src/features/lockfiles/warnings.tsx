import type { ReactNode } from 'react';
import { Store, useStore } from '../../state/store';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/states';
import { Bullets } from '../../ui/text';

/** Only the reply to a save has its warnings, so they are kept for the asset's page. */
export const lastSaved = new Store<{ asset_id: string; warnings: string[] } | null>(null);

export function SaveWarnings({ assetId }: { assetId: string }): ReactNode {
  const saved = useStore(lastSaved);
  if (saved?.asset_id !== assetId || saved.warnings.length === 0) return null;
  return (
    <Notice tone="medium">
      <div className="row">
        <strong role="status">Saved, with warnings</strong>
        <span className="end">
          <Button look="quiet" onClick={() => lastSaved.set(null)}>
            Dismiss
          </Button>
        </span>
      </div>
      <Bullets items={saved.warnings} />
    </Notice>
  );
}
