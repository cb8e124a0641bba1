import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import type { Body } from '../../api/types';
import { DialogButton } from '../../ui/dialog';
import { CodeField, TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { count } from '../../ui/format';
import { Card } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { useRecoveryCodes } from './recovery-codes';
import TotpSetup from './totp-setup';

type Proof = Body<'POST /api/auth/totp/disable'>;

function ProofButton({
  label,
  onProof,
}: {
  label: string;
  onProof: (proof: Proof) => Promise<unknown>;
}): ReactNode {
  const submit = (values: FormValues): Promise<unknown> =>
    onProof({ password: values.exact('password'), code: values.text('code') });
  return (
    <DialogButton
      title={label}
      dialog={(close) => (
        <Form submit={label} onSubmit={submit} onDone={close}>
          <TextField
            name="password"
            label="Your password"
            type="password"
            autoComplete="current-password"
            required
          />
          <CodeField />
        </Form>
      )}
    >
      {label}
    </DialogButton>
  );
}

export function SecondFactor(): ReactNode {
  const [, showCodes] = useRecoveryCodes();
  const renew = async (body: Proof): Promise<void> =>
    showCodes((await write('POST /api/auth/totp/recovery-codes', { body })).recovery_codes);
  return (
    <Card title="Second factor">
      <Loaded query={useRead('GET /api/auth/totp')}>
        {({ enabled, required, recovery_codes_left }) =>
          enabled ? (
            <>
              <p>It is on, with {count(recovery_codes_left, 'recovery code')} left.</p>
              <div className="row">
                <ProofButton label="Replace recovery codes" onProof={renew} />
                {!required && (
                  <ProofButton
                    label="Switch off"
                    onProof={(body) => write('POST /api/auth/totp/disable', { body })}
                  />
                )}
              </div>
            </>
          ) : (
            <TotpSetup />
          )
        }
      </Loaded>
    </Card>
  );
}
