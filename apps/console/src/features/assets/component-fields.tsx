import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { count } from '../../ui/format';
import { ComponentTable } from './component-table';
import { TYPED_FIELD } from './typed-components';
import { type Component, componentKey } from './types';

interface Props {
  current: Component[];
  /** By `componentKey`. */
  removed: Set<string>;
  onRemoved: (removed: Set<string>) => void;
}

export function ComponentFields({ current, removed, onRemoved }: Props): ReactNode {
  const kept = current.filter((one) => !removed.has(componentKey(one)));
  const removeButton = (one: Component): ReactNode => (
    <Button
      look="quiet"
      icon={X}
      label={`Remove ${one.name} ${one.version ?? ''}`.trim()}
      onClick={() => onRemoved(new Set(removed).add(componentKey(one)))}
    />
  );
  return (
    <>
      {kept.length > 0 && (
        <div className="card">
          <ComponentTable components={kept} most={5} action={removeButton} />
        </div>
      )}
      {current.length > 0 && (
        <div className="row">
          {kept.length > 0 && (
            <Button onClick={() => onRemoved(new Set(current.map(componentKey)))}>
              Remove all
            </Button>
          )}
          {removed.size > 0 && (
            <>
              <Button onClick={() => onRemoved(new Set())}>Undo</Button>
              <small role="status">Saving removes {count(removed.size, 'component')}.</small>
            </>
          )}
        </div>
      )}
      <TextArea
        name={TYPED_FIELD}
        label="Add components"
        code
        hint="One to a line: “PyPI langchain 0.0.131”, “torch==1.13.0” or a package URL."
      />
    </>
  );
}
