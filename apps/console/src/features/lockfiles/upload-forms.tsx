import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { write } from '../../api/cache';
import type { Reply } from '../../api/types';
import { useOpenResult } from '../../navigation/open-result';
import { DialogButton } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { LockfileField } from './lockfile-field';
import { uploadOf } from './lockfiles';
import { lastSaved } from './warnings';

const EDIT = 'PATCH /api/ai-security/assets/{id}';
const REGISTER = 'POST /api/ai-security/assets/register';

interface Props {
  asset: Reply<'GET /api/ai-security/assets/{id}'>;
}

export function UploadButton({ asset }: Props): ReactNode {
  return (
    <DialogButton
      icon={FileUp}
      needs={EDIT}
      title={`Upload lockfiles of ${asset.name}`}
      dialog={(close) => <UploadForm asset={asset} onDone={close} />}
    >
      Upload lockfile
    </DialogButton>
  );
}

function UploadForm({ asset, onDone }: Props & { onDone: () => void }): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  async function upload(values: FormValues): Promise<void> {
    const body = { components: await uploadOf(files, values) };
    lastSaved.set(await write(EDIT, { path: { id: asset.asset_id }, body }));
  }
  return (
    <Form submit="Upload" onSubmit={upload} onDone={onDone}>
      <LockfileField files={files} onChange={setFiles} current={asset.components} />
    </Form>
  );
}

/** The shortest way from a lockfile to its upgrades: it registers a `service`. */
export function FirstLockfileForm(): ReactNode {
  const openResult = useOpenResult();
  const [files, setFiles] = useState<File[]>([]);
  async function register(values: FormValues): Promise<void> {
    const components = await uploadOf(files, values);
    const body = { name: values.text('name'), type: 'service' as const, components };
    const saved = await write(REGISTER, { body });
    lastSaved.set(saved);
    await openResult(`/assets/${saved.asset_id}`);
  }
  return (
    <Form submit="Find upgrades" needs={REGISTER} onSubmit={register}>
      <p>
        <strong>Start with a lockfile.</strong> Nothing is known of what you run until an asset has
        components.
      </p>
      <LockfileField files={files} onChange={setFiles} />
      <TextField name="name" label="Name of the service" placeholder="billing-api" required />
    </Form>
  );
}
