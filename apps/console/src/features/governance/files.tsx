import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { download } from '../../api/download';
import { invalidField } from '../../api/error';
import { Badge } from '../../ui/badges';
import { Button } from '../../ui/button';
import { DeleteButton } from '../../ui/delete-button';
import { DialogButton } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { day } from '../../ui/format';
import type { ControlProps } from './types';

const ATTACH = 'POST /api/ai-security/governance/assessments/{id}/files';
const MAX_BYTES = 5 * 1024 * 1024;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',').at(-1) ?? '');
    reader.onerror = () => reject(invalidField('base64', 'cannot be read'));
    reader.readAsDataURL(file);
  });
}

export function Files({ id, control }: ControlProps): ReactNode {
  return control.files.map(({ id: fileId, name, stale, collected_at }) => (
    <div key={fileId} className="row">
      <span className="breakable">{name}</span>
      <small>{day(collected_at)}</small>
      {stale && <Badge tone="medium">Over a year old</Badge>}
      <Button
        look="quiet"
        onClick={() =>
          download(
            'GET /api/ai-security/governance/assessments/{id}/files/{fileId}',
            { path: { id, fileId } },
            name,
          )
        }
      >
        Download
      </Button>
      <DeleteButton
        route="DELETE /api/ai-security/governance/assessments/{id}/files/{fileId}"
        path={{ id, fileId }}
        name={name}
        consequence="It no longer supports this control."
      />
    </div>
  ));
}

export function AttachButton({ id, control }: ControlProps): ReactNode {
  async function attach(values: FormValues): Promise<void> {
    const file = values.file('base64');
    if (file.size > MAX_BYTES) throw invalidField('base64', 'must be at most 5 MiB');
    const body = {
      control_id: control.id,
      name: file.name,
      base64: await base64Of(file),
      collected_at: values.optional('collected_at'),
    };
    await write(ATTACH, { path: { id }, body });
  }
  return (
    <DialogButton
      needs={ATTACH}
      title={`Evidence for ${control.id}`}
      dialog={(close) => (
        <Form submit="Attach" onSubmit={attach} onDone={close}>
          <TextField
            name="base64"
            label="File"
            type="file"
            hint="Of any kind, up to 5 MiB."
            required
          />
          <TextField
            name="collected_at"
            label="Made on"
            type="date"
            hint="It counts for a year from then. By default, today."
          />
        </Form>
      )}
    >
      Attach a file
    </DialogButton>
  );
}
