import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  hint: string;
  onFiles: (files: File[]) => void;
}

export function DropZone({ title, hint, onFiles }: Props): ReactNode {
  const [isOver, setOver] = useState(false);
  return (
    <label
      className="drop-zone"
      data-over={isOver}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onFiles([...event.dataTransfer.files]);
      }}
    >
      <FileUp />
      <strong>{title}</strong>
      <small>{hint}</small>
      <input
        type="file"
        multiple
        className="unseen"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would not count as a change.
          target.value = '';
        }}
      />
    </label>
  );
}
