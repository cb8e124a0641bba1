import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { count, words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { LockfileField } from '../lockfiles/lockfile-field';
import { uploadOf } from '../lockfiles/lockfiles';
import { lastSaved } from '../lockfiles/warnings';
import { ComponentFields } from './component-fields';
import { ConnectionFields, connectionIn } from './connection-fields';
import { saveAsset } from './save-asset';
import { TYPED_FIELD, typedComponents } from './typed-components';
import { type Asset, ASSET_TYPES, type AssetInput } from './types';

const CONTROLS = CHOICES['RegisterAssetInput.controls'];

const IN_PLACE = { true: 'In place', false: 'Missing' };

function controlsIn(values: FormValues): AssetInput['controls'] {
  const stated = (control: string): boolean | null => {
    const answer = values.optional(`controls.${control}`);
    return answer ? answer === 'true' : null;
  };
  return Object.fromEntries(CONTROLS.map((control) => [control, stated(control)]));
}

function assetIn(values: FormValues, before?: Asset): AssetInput {
  const endpoint = values.optional('endpoint');
  const common = {
    name: values.text('name'),
    type: values.choice('type', ASSET_TYPES),
    env: values.text('env'),
    // The API masks secrets in an address, so one that was not edited must not be sent back.
    endpoint: endpoint === before?.endpoint ? undefined : endpoint,
  };
  if (common.type === 'service') return common;
  return {
    ...common,
    provider: values.text('provider'),
    connection: connectionIn(values),
    tools: values.text('tools') ? values.jsonOrLines<AssetInput['tools']>('tools') : undefined,
    system_prompt: values.optional('system_prompt'),
    controls: controlsIn(values),
  };
}

export function AssetForm({ asset, onDone }: { asset?: Asset; onDone: () => void }): ReactNode {
  const navigate = useNavigate();
  const [id, setId] = useState(asset?.asset_id);
  const [type, setType] = useState<string>(asset?.type ?? ASSET_TYPES[0]);
  const [files, setFiles] = useState<File[]>([]);
  const [removed, setRemoved] = useState(new Set<string>());
  const current = asset?.components ?? [];

  async function save(values: FormValues): Promise<void> {
    const typed = typedComponents(values.lines(TYPED_FIELD));
    const upload = files.length > 0 ? await uploadOf(files, values) : undefined;
    const saved = await saveAsset(id, assetIn(values, asset), { upload, typed, removed }, setId);
    lastSaved.set(saved);
    if (!asset) await navigate(`/assets/${saved.asset_id}`);
  }

  return (
    <Form submit={id ? 'Save' : 'Register'} onSubmit={save} onDone={onDone}>
      <Basics asset={asset} type={type} onType={setType} />
      <LockfileField files={files} onChange={setFiles} current={current} />
      <Fold
        head={current.length > 0 ? count(current.length, 'component') : 'Type in components'}
        open={current.length > 0}
        eager
      >
        <ComponentFields current={current} removed={removed} onRemoved={setRemoved} />
      </Fold>
      {type !== 'service' && <LlmFields asset={asset} />}
    </Form>
  );
}

function Basics(props: { asset?: Asset; type: string; onType: (type: string) => void }): ReactNode {
  const { asset, type, onType } = props;
  const isService = type === 'service';
  return (
    <>
      <TextField name="name" label="Name" defaultValue={asset?.name} required />
      <div className="fields">
        <SelectField
          name="type"
          label="Type"
          choices={ASSET_TYPES}
          value={type}
          onChange={({ target }) => onType(target.value)}
        />
        {!isService && (
          <TextField
            name="provider"
            label="Provider"
            placeholder="openai"
            defaultValue={asset?.provider}
            required
          />
        )}
        <TextField
          name="env"
          label="Environment"
          defaultValue={asset?.env ?? 'production'}
          required
        />
      </div>
      <TextField
        name="endpoint"
        label="Endpoint"
        placeholder={isService ? 'Optional' : 'https://chat.example.com/v1'}
        defaultValue={asset?.endpoint ?? ''}
        hint={
          asset?.endpoint &&
          'A new endpoint clears the API key, the headers and the proof of control.'
        }
        required={!isService || Boolean(asset?.endpoint)}
      />
    </>
  );
}

function LlmFields({ asset }: { asset?: Asset }): ReactNode {
  return (
    <>
      <Fold head="Connection, for red teaming" eager>
        <ConnectionFields connection={asset?.connection} />
      </Fold>
      <Fold head="Tools and prompt" eager>
        <Contents asset={asset} />
      </Fold>
      <Fold head="Declared controls" eager>
        <div className="fields">
          {CONTROLS.map((control) => (
            <SelectField
              key={control}
              name={`controls.${control}`}
              label={words(control)}
              none="Unknown"
              choices={IN_PLACE}
              defaultValue={String(asset?.controls[control] ?? '')}
            />
          ))}
        </div>
      </Fold>
    </>
  );
}

function Contents({ asset }: { asset?: Asset }): ReactNode {
  const tools = asset?.tool_names.length;
  return (
    <>
      <TextArea
        name="tools"
        label="Tools"
        code
        placeholder={tools ? `Leave empty to keep its ${count(tools, 'tool')}` : undefined}
        hint="One name to a line, or a JSON list with descriptions and schemas."
      />
      <TextArea
        name="system_prompt"
        label="System prompt"
        code
        placeholder={asset?.has_system_prompt ? 'Leave empty to keep it' : undefined}
        hint="Stored encrypted, and never shown again."
      />
    </>
  );
}
