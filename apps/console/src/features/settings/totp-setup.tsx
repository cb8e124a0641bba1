import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useState } from 'react';
import { ACCOUNT_KEY, cache, write } from '../../api/cache';
import { call } from '../../api/request';
import type { Reply } from '../../api/types';
import { TextField } from '../../ui/fields';
import { Form } from '../../ui/form';
import type { FormValues } from '../../ui/form-values';
import { CodeBlock } from '../../ui/text';
import { useRecoveryCodes } from './recovery-codes';

export default function TotpSetup(): ReactNode {
  const [setup, setSetup] = useState<Reply<'POST /api/auth/totp/setup'> | null>(null);
  const [, showCodes] = useRecoveryCodes();

  async function begin(values: FormValues): Promise<void> {
    setSetup(
      await call('POST /api/auth/totp/setup', { body: { password: values.exact('password') } }),
    );
  }
  async function confirm(values: FormValues): Promise<void> {
    const { recovery_codes } = await write('POST /api/auth/totp/confirm', {
      body: { code: values.text('code') },
    });
    showCodes(recovery_codes);
    await cache.invalidateQueries({ queryKey: ACCOUNT_KEY });
  }

  if (!setup) {
    return (
      <Form key="begin" submit="Set up" onSubmit={begin}>
        <TextField
          name="password"
          label="Your password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
    );
  }
  return (
    <Form submit="Switch on" onSubmit={confirm}>
      <p>Scan this with an authenticator app, or type the secret into it.</p>
      <QRCodeSVG value={setup.uri} size={192} marginSize={4} title="QR code of the secret" />
      <CodeBlock text={setup.secret} what="secret" />
      <TextField
        name="code"
        label="Code"
        hint="The six digits that the app shows."
        inputMode="numeric"
        autoComplete="one-time-code"
        required
      />
    </Form>
  );
}
