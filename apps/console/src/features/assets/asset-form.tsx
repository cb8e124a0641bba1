import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { SelectField, TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { count, words } from '../../ui/format';
import { Fold } from '../../ui/page';
import { toast } from '../../ui/toasts';
import { ConnectionFields, connectionIn } from './connection-fields';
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

function componentsIn(values: FormValues): AssetInput['components'] {
  if (!values.text('components')) return undefined;
  if (values.looksLikeJson('components')) return values.json('components');
  return values.lines('components').map((line) => {
    const [ecosystem, name, version] = line.split(/[\s,]+/);
    return line.startsWith('pkg:') ? { purl: line } : { ecosystem, name, version };
  });
}

function assetIn(values: FormValues): AssetInput {
  return {
    name: values.text('name'),
    type: values.choice('type', ASSET_TYPES),
    provider: values.text('provider'),
    env: values.text('env'),
    endpoint: values.text('endpoint'),
    connection: connectionIn(values),
    components: componentsIn(values),
    tools: values.text('tools') ? values.jsonOrLines<AssetInput['tools']>('tools') : undefined,
    system_prompt: values.optional('system_prompt'),
    controls: controlsIn(values),
  };
}

export function AssetForm({ asset, onDone }: { asset?: Asset; onDone: () => void }): ReactNode {
  const navigate = useNavigate();

  async function save(values: FormValues): Promise<void> {
    const body = assetIn(values);
    const saved = await (asset
      ? write('PATCH /api/ai-security/assets/{id}', {
          path: { id: asset.asset_id },
          // The API masks secrets in an address, so one that was not edited must not be sent back.
          body: { ...body, endpoint: body.endpoint === asset.endpoint ? undefined : body.endpoint },
        })
      : write('POST /api/ai-security/assets/register', { body }));
    if (saved.warnings.length > 0) toast(`Saved. ${saved.warnings.join(' ')}`, true);
    if (!asset) await navigate(`/assets/${saved.asset_id}`);
  }

  return (
    <Form submit={asset ? 'Save' : 'Register'} onSubmit={save} onDone={onDone}>
      <TextField name="name" label="Name" defaultValue={asset?.name} required />
      <div className="fields">
        <SelectField name="type" label="Type" choices={ASSET_TYPES} defaultValue={asset?.type} />
        <TextField
          name="provider"
          label="Provider"
          placeholder="openai"
          defaultValue={asset?.provider}
          required
        />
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
        placeholder="https://chat.example.com/v1"
        defaultValue={asset?.endpoint}
        hint={asset && 'A new endpoint clears the API key, the headers and the proof of control.'}
        required
      />
      <Fold head="Connection, for red teaming" eager>
        <ConnectionFields connection={asset?.connection} />
      </Fold>
      <Fold head="Components, tools and prompt" eager>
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
    </Form>
  );
}

function Contents({ asset }: { asset?: Asset }): ReactNode {
  const keeps = (amount: number | undefined, what: string): string | undefined =>
    amount ? `Leave empty to keep its ${count(amount, what)}` : undefined;
  return (
    <>
      <TextArea
        name="components"
        label="Components"
        code
        placeholder={keeps(asset?.components.length, 'component') ?? 'PyPI langchain 0.0.131'}
        hint="Ecosystem, name and version on each line, or package URLs, or a CycloneDX SBOM in JSON."
      />
      <TextArea
        name="tools"
        label="Tools"
        code
        placeholder={keeps(asset?.tool_names.length, 'tool')}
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
