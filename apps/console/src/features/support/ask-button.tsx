import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { write } from '../../api/cache';
import { DialogButton } from '../../ui/dialog';
import { TextArea, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';

const ROUTE = 'POST /api/support/requests';

export const SUPPORT_TONES = { open: 'accent', answered: 'good' } as const;

export function AskButton({ threatId }: { threatId?: string }): ReactNode {
  const navigate = useNavigate();
  async function ask(values: FormValues): Promise<void> {
    const body = {
      subject: values.text('subject'),
      message: values.text('message'),
      threat_id: values.optional('threat_id'),
      indicator: values.optional('indicator'),
    };
    await navigate(`/support/${(await write(ROUTE, { body })).id}`);
  }
  return (
    <DialogButton
      look={threatId ? undefined : 'primary'}
      icon={LifeBuoy}
      needs={ROUTE}
      title="Ask an analyst"
      dialog={() => (
        <Form submit="Send" onSubmit={ask}>
          <TextField name="subject" label="Subject" required />
          <p className="muted">Name a threat, an indicator or both.</p>
          <div className="fields">
            <TextField
              name="threat_id"
              label="Threat"
              defaultValue={threatId}
              hint="A CVE or AI threat id."
            />
            <TextField name="indicator" label="Indicator" hint="An address, domain, URL or hash." />
          </div>
          <TextArea name="message" label="Message" rows={6} required />
        </Form>
      )}
    >
      Ask an analyst
    </DialogButton>
  );
}
