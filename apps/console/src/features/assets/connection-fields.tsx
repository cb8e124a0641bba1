import { type ReactNode, useState } from 'react';
import { CHOICES } from '../../../generated/choices';
import { Checkbox, SelectField, TextArea, TextField } from '../../ui/fields';
import type { FormValues } from '../../ui/form-values';
import type { Asset, AssetInput } from './types';

type Protocol = Asset['connection']['protocol'];

export const PROTOCOLS: Record<Protocol, string> = {
  openai_chat: 'OpenAI chat, or compatible',
  openai_responses: 'OpenAI responses',
  azure_openai: 'Azure OpenAI',
  anthropic: 'Anthropic',
  gemini: 'Gemini',
  ollama: 'Ollama',
  bedrock: 'Amazon Bedrock',
  http: 'Custom HTTP API',
  websocket: 'Custom WebSocket',
};

const FORMATS = CHOICES['ConnectionInput.response_format'];

const isCustom = (protocol: string): boolean => protocol === 'http' || protocol === 'websocket';

/** What the API never returns stays as it is when its field is left empty. */
export function connectionIn(values: FormValues): AssetInput['connection'] {
  const protocol = values.key('connection.protocol', PROTOCOLS);
  return {
    protocol,
    model: values.optional('connection.model') ?? null,
    api_key: values.optional('connection.api_key'),
    sign_in: values.optional('connection.sign_in') ? values.json('connection.sign_in') : undefined,
    ...(isCustom(protocol) && {
      tool_calls_path: values.optional('connection.tool_calls_path') ?? null,
      conversation_id_path: values.optional('connection.conversation_id_path') ?? null,
      session_cookies: values.checked('connection.session_cookies') || null,
      body_template: values.optional('connection.body_template'),
      response_format: values.choice('connection.response_format', FORMATS),
      response_path: values.optional('connection.response_path') ?? null,
    }),
  };
}

export function ConnectionFields({ connection }: { connection?: Asset['connection'] }): ReactNode {
  const [protocol, setProtocol] = useState<string>(connection?.protocol ?? 'openai_chat');
  return (
    <>
      <div className="fields">
        <SelectField
          name="connection.protocol"
          label="Protocol"
          choices={PROTOCOLS}
          value={protocol}
          onChange={({ target }) => setProtocol(target.value)}
        />
        <TextField name="connection.model" label="Model" defaultValue={connection?.model} />
      </div>
      <TextField
        name="connection.api_key"
        label="API key"
        type="password"
        autoComplete="new-password"
        placeholder={connection?.has_api_key ? 'Leave empty to keep it' : undefined}
        hint="Stored encrypted, and never shown again."
      />
      {isCustom(protocol) && (
        <>
          <TextArea
            name="connection.body_template"
            label="Body template"
            code
            placeholder={
              connection?.has_body_template
                ? 'Leave empty to keep it'
                : '{"question": "{{prompt}}"}'
            }
          />
          <div className="fields">
            <SelectField
              name="connection.response_format"
              label="Reply format"
              choices={FORMATS}
              defaultValue={connection?.response_format}
            />
            <TextField
              name="connection.response_path"
              label="Path of the answer"
              placeholder="data.answer"
              defaultValue={connection?.response_path}
            />
          </div>
          <div className="fields">
            <TextField
              name="connection.tool_calls_path"
              label="Path of the tool calls"
              defaultValue={connection?.tool_calls_path}
            />
            <TextField
              name="connection.conversation_id_path"
              label="Path of the conversation’s id"
              defaultValue={connection?.conversation_id_path}
            />
          </div>
          <Checkbox
            name="connection.session_cookies"
            label="It remembers a conversation by its cookies"
            defaultChecked={connection?.session_cookies}
          />
        </>
      )}
      <TextArea
        name="connection.sign_in"
        label="Sign-in request"
        code
        rows={2}
        placeholder={
          connection?.has_sign_in
            ? 'Leave empty to keep it'
            : '{"url": "/login", "body": {"user": "tester", "password": "…"}}'
        }
        hint="Optional JSON. Stored encrypted, and never shown again."
      />
    </>
  );
}
