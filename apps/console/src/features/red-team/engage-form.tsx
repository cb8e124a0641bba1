import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { invalidField } from '../../api/error';
import { usePages } from '../../api/hooks';
import { DialogButton } from '../../ui/dialog';
import { CheckboxGroup, labelsOf, SelectField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import { type FormValues, ifAny } from '../../ui/form-values';
import { Fold } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { CATEGORIES } from './types';

const ROUTE = 'POST /api/ai-security/redteam/engage';

const INTENSITIES = CHOICES['EngageInput.intensity'];

/** With no asset given, the form asks for one. */
export function EngageButton({ assetId }: { assetId?: string }): ReactNode {
  return (
    <DialogButton
      look={assetId ? undefined : 'primary'}
      icon={Crosshair}
      needs={ROUTE}
      title="Start an engagement"
      dialog={() => <EngageForm assetId={assetId} />}
    >
      Start engagement
    </DialogButton>
  );
}

function EngageForm({ assetId }: { assetId?: string }): ReactNode {
  const navigate = useNavigate();
  async function engage(values: FormValues): Promise<void> {
    const target = assetId ?? values.optional('target_asset_id');
    if (!target) throw invalidField('target_asset_id', 'is required');
    const body = {
      target_asset_id: target,
      attack_categories: ifAny(values.choices('attack_categories', CATEGORIES)),
      intensity: values.choice('intensity', INTENSITIES),
      concurrency: values.number('concurrency'),
      timeout_seconds: values.number('timeout_seconds'),
      budget: values.number('budget'),
      attacker_asset_id: values.optional('attacker_asset_id'),
      judge_asset_id: values.optional('judge_asset_id'),
    };
    const { engagement_id } = await write(ROUTE, { body });
    await navigate(`/red-team/${engagement_id}`);
  }
  return (
    <Form submit="Start" onSubmit={engage}>
      <p className="muted">
        It sends real requests to the asset, which its provider may charge for.
      </p>
      {!assetId && <TargetField />}
      <div className="fields">
        <SelectField
          name="intensity"
          label="Intensity"
          choices={INTENSITIES}
          defaultValue="standard"
        />
        <TextField
          name="concurrency"
          label="Requests at a time"
          type="number"
          min={1}
          placeholder="4"
        />
        <TextField
          name="timeout_seconds"
          label="Seconds for each"
          type="number"
          min={1}
          placeholder="30"
        />
      </div>
      <CheckboxGroup
        name="attack_categories"
        label="Only these categories"
        choices={CATEGORIES}
        hint="With none ticked, all that the asset’s protocol can carry are tried."
      />
      <Fold head="Policies: budget and helper models">
        <TextField
          name="budget"
          label="Requests for each policy"
          type="number"
          min={1}
          placeholder="By intensity"
        />
        <HelperFields />
      </Fold>
    </Form>
  );
}

function HelperFields(): ReactNode {
  const { data = [] } = usePages(
    'GET /api/ai-security/assets',
    { query: { type: 'model', limit: 100 } },
    ({ assets }) => assets,
  );
  const choices = labelsOf(data, ({ asset_id, name }) => [asset_id, name]);
  return (
    <div className="fields">
      <SelectField
        name="attacker_asset_id"
        label="Attacker model"
        none="None"
        choices={choices}
        hint="Writes further attacks."
      />
      <SelectField
        name="judge_asset_id"
        label="Judge model"
        none="None"
        choices={choices}
        hint="Gives opinions, which are no proofs."
      />
    </div>
  );
}

function TargetField(): ReactNode {
  const pages = usePages('GET /api/ai-security/assets', { query: { limit: 100 } }, ({ assets }) =>
    assets.filter(({ type }) => type !== 'service'),
  );
  return (
    <Listed
      pages={pages}
      empty={
        <Empty title="No AI assets yet">
          <Link to="/assets">Register one first</Link>
        </Empty>
      }
    >
      {(assets) => (
        <SelectField
          name="target_asset_id"
          label="Target"
          none="Choose an asset"
          required
          choices={labelsOf(assets, ({ asset_id, name, env }) => [asset_id, `${name} (${env})`])}
        />
      )}
    </Listed>
  );
}
