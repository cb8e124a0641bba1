import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import { DropZone } from '../../ui/drop-zone';
import { Checkbox } from '../../ui/fields';
import { count } from '../../ui/format';
import { KEEP_OTHER_FILES, problemWith, SIZE_LIMIT } from './lockfiles';

interface Props {
  files: File[];
  onChange: (files: File[]) => void;
  /** The asset's present components. */
  current?: { file?: string }[];
}

const isSame = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

export function LockfileField({ files, onChange, current = [] }: Props): ReactNode {
  const add = (added: File[]): void =>
    onChange([...files.filter((file) => !added.some((one) => isSame(one, file))), ...added]);
  return (
    <div className="field">
      <DropZone
        title="Drop lockfiles or SBOMs here, or choose them"
        hint={`Such as package-lock.json, requirements.txt, uv.lock, go.mod, CycloneDX or SPDX. Up to ${SIZE_LIMIT} in all.`}
        onFiles={add}
      />
      {files.map((file, at) => (
        <div key={at} className="row">
          <code className="breakable">{file.name}</code>
          <Button
            look="quiet"
            icon={X}
            label={`Remove ${file.name}`}
            onClick={() => onChange(files.filter((one) => one !== file))}
          />
        </div>
      ))}
      <small className="invalid" role="status">
        {problemWith(files)}
      </small>
      {files.length > 0 && <OtherFiles files={files} current={current} />}
    </div>
  );
}

const FILES_NAMED = 3;

/** Says what the upload would remove, before it does. */
function OtherFiles({ files, current = [] }: Omit<Props, 'onChange'>): ReactNode {
  const sent = new Set(files.map(({ name }) => name));
  const others = current.flatMap(({ file }) => (file && !sent.has(file) ? file : []));
  if (others.length === 0) return null;
  const names = [...new Set(others)];
  const more = names.length > FILES_NAMED ? ` and ${names.length - FILES_NAMED} more` : '';
  return (
    <>
      <Checkbox name={KEEP_OTHER_FILES} label="Keep the components of other files" />
      <small className="breakable">
        Otherwise this replaces {count(others.length, 'component')} of{' '}
        {names.slice(0, FILES_NAMED).join(', ') + more}. Typed ones stay.
      </small>
    </>
  );
}
