import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { write } from '../../api/cache';
import { Checkbox, CheckboxGroup, SelectField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { Fold } from '../../ui/page';
import { FilterFields, filtersIn } from './filter-fields';
import type { Webhook } from './webhook-status';

export const FORMATS: Record<Webhook['format'], string> = {
  json: 'Signed JSON',
  slack: 'Slack',
  teams: 'Teams',
};

const EVENTS = CHOICES['NewWebhookInput.events'];

/** The other two come with every sync and every run, which would flood a chat channel. */
const USUAL_EVENTS = EVENTS.filter(
  (event) => event !== 'indicators.added' && event !== 'run.ended',
);

interface Props {
  webhook?: Webhook;
  onSecret?: (secret: string) => void;
  onDone: () => void;
}

export function WebhookForm({ webhook, onSecret, onDone }: Props): ReactNode {
  async function save(values: FormValues): Promise<void> {
    const settings = {
      name: values.optional('name'),
      format: values.key('format', FORMATS),
      events: values.choices('events', EVENTS),
      filters: filtersIn(values, webhook?.filters),
      enabled: values.checked('enabled'),
    };
    if (webhook) {
      const body = { ...settings, url: values.optional('url') };
      await write('PATCH /api/v1/intel/webhooks/{id}', { path: { id: webhook.id }, body });
    } else {
      const body = { ...settings, url: values.text('url') };
      const { data } = await write('POST /api/v1/intel/webhooks', { body });
      onSecret?.(data.secret);
    }
  }
  return (
    <Form submit="Save" onSubmit={save} onDone={onDone}>
      <TextField
        name="url"
        label="URL"
        required={!webhook}
        placeholder={webhook ? `Leave empty to keep the one at ${webhook.origin}` : 'https://'}
        hint="Stored encrypted. Only its origin is shown again."
      />
      <div className="fields">
        <TextField name="name" label="Name" defaultValue={webhook?.name} />
        <SelectField
          name="format"
          label="Format"
          choices={FORMATS}
          defaultValue={webhook?.format}
        />
      </div>
      <CheckboxGroup
        name="events"
        label="Events"
        choices={EVENTS}
        checked={webhook?.events ?? USUAL_EVENTS}
      />
      <Fold head="Filters" eager>
        <FilterFields filters={webhook?.filters ?? {}} />
      </Fold>
      <Checkbox name="enabled" label="Enabled" defaultChecked={webhook?.enabled ?? true} />
    </Form>
  );
}
