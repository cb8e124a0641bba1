import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { invalidField } from '../../api/error';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import type { Indicator } from './types';

const TAG = 'POST /api/v1/intel/iocs/tags';
const REMOVE = 'POST /api/v1/intel/iocs/private/remove';

export function IndicatorActions({ indicator }: { indicator: Indicator }): ReactNode {
  const { value, custom_tags: before = [] } = indicator;

  async function retag(form: FormValues): Promise<void> {
    const wanted = form.list('add').map((tag) => tag.toLowerCase());
    const add = wanted.filter((tag) => !before.includes(tag));
    const remove = before.filter((tag) => !wanted.includes(tag));
    if (add.length + remove.length === 0) return;
    const { data } = await write(TAG, { body: { values: [value], add, remove } });
    if (data.unknown.length > 0)
      throw invalidField('add', 'cannot be set, as the indicator is gone');
  }

  return (
    <div className="row">
      <DialogButton
        needs={TAG}
        title="Your tags"
        dialog={(close) => (
          <Form submit="Save" onSubmit={retag} onDone={close}>
            <code className="breakable">{value}</code>
            <TextField
              name="add"
              label="Tags"
              defaultValue={before.join(', ')}
              hint="With commas between them."
            />
          </Form>
        )}
      >
        Edit tags
      </DialogButton>
      {indicator.private && (
        <ConfirmButton
          look="quiet"
          needs={REMOVE}
          title="Remove this private indicator?"
          consequence={`${value} is then found only if a shared source lists it.`}
          onConfirm={() => write(REMOVE, { body: { values: [value] } })}
        >
          Remove
        </ConfirmButton>
      )}
    </div>
  );
}
