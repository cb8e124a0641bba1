import { type ReactNode, useRef, useState } from 'react';
import { Button } from '../../ui/button';
import { DropZone } from '../../ui/drop-zone';
import { count } from '../../ui/format';
import { type Chosen, NOTHING_CHOSEN, withFiles } from './code-files';

const FILES_NAMED = 8;

interface Props {
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}

export function FilesField({ chosen, onChange }: Props): ReactNode {
  const [problem, setProblem] = useState('');
  const folderInput = useRef<HTMLInputElement>(null);
  const { files, leftOut } = chosen;

  function add(added: File[]): void {
    setProblem('');
    withFiles(chosen, added).then(onChange, ({ message }: Error) => setProblem(message));
  }

  const named = files.slice(0, FILES_NAMED).map(({ path }) => path);
  const more = files.length > FILES_NAMED ? ` and ${files.length - FILES_NAMED} more` : '';
  return (
    <div className="field">
      <DropZone
        title="Or drop several files here, or choose them"
        hint="They are scanned as one project. Up to 500 files, with 1 MB in all."
        onFiles={add}
      />
      <div className="row">
        <Button onClick={() => folderInput.current?.click()}>Choose a folder</Button>
        <small>A folder keeps the paths that imports use.</small>
        <input
          ref={folderInput}
          hidden
          type="file"
          {...{ webkitdirectory: '' }}
          onChange={({ target }) => {
            add([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      {files.length > 0 && (
        <div className="row">
          <span className="breakable">
            <strong>{count(files.length, 'file')} to scan:</strong> {named.join(', ') + more}
          </span>
          <Button look="quiet" onClick={() => onChange(NOTHING_CHOSEN)}>
            Remove them
          </Button>
        </div>
      )}
      {leftOut > 0 && (
        <small>Left out: {count(leftOut, 'file')} (binary, dependencies or git’s own).</small>
      )}
      <small className="invalid" role="status">
        {problem}
      </small>
    </div>
  );
}
