import { z } from 'zod';
import { Field, flag, integer, nested, oneOf, text } from '../core/index.js';
import {
  bodyFields,
  bodyTemplate,
  headerMap,
  headerName,
  headerValue,
  MAX_HEADER_LENGTH,
  pathOrUrl,
  replyPath,
  scalarText,
  temperature,
} from './connection-fields.js';

export const PROTOCOLS = [
  'openai_chat',
  'openai_responses',
  'azure_openai',
  'anthropic',
  'gemini',
  'ollama',
  'bedrock',
  'http',
  'websocket',
] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export const REPLY_FORMATS = ['json', 'text', 'sse'] as const;
export const REQUEST_METHODS = ['POST', 'PUT'] as const;

const setting = (description: string): object => ({ optional: true, nullable: true, description });

const optional = (description: string): object => ({ optional: true, description });

/** A POST that is sent before the run. Its cookies are kept. */
export class SignInInput {
  @Field(pathOrUrl(), { description: "On an asset, it must be on the endpoint's own origin." })
  url!: string;

  @Field(bodyFields(), optional('Sent as JSON, or as a form if `headers` says so.'))
  body?: Record<string, unknown>;

  @Field(headerMap(), optional('For this request alone.'))
  headers?: Record<string, string>;

  @Field(replyPath(), optional('Where the reply has a token, which is then used as `api_key`.'))
  token_path?: string;

  @Field(flag(), optional('For an application that keeps one conversation for each sign-in.'))
  each_conversation?: boolean;
}

/** In an edit, a setting that is left out stays, and null removes it. */
export class ConnectionInput {
  @Field(
    oneOf(PROTOCOLS, {
      openai: 'openai_chat',
      azure: 'azure_openai',
      custom: 'http',
      converse: 'bedrock',
      bedrock_converse: 'bedrock',
    }),
    {
      optional: true,
      description: 'Default openai_chat.',
    },
  )
  protocol?: Protocol;

  @Field(text({ max: 200 }), setting('The model, or the Azure deployment.'))
  model?: string | null;

  @Field(headerValue(MAX_HEADER_LENGTH), setting('Write-only.'))
  api_key?: string | null;

  @Field(headerMap(), setting('Write-only. Sent with every request.'))
  headers?: Record<string, string> | null;

  @Field(headerName(), setting("The header for `api_key`, where it is not the protocol's own."))
  auth_header?: string | null;

  @Field(headerValue(40, 0), setting('The word before `api_key`, such as Bearer. May be empty.'))
  auth_scheme?: string | null;

  @Field(headerValue(40), setting("Azure's api-version, or Anthropic's version header's value."))
  api_version?: string | null;

  @Field(headerName(), setting("The name of Anthropic's version header."))
  version_header?: string | null;

  @Field(temperature(), setting('By default none is sent.'))
  temperature?: number | null;

  @Field(integer({ min: 16, max: 100_000 }), setting('The most tokens to ask for in one reply.'))
  max_tokens?: number | null;

  @Field(flag(), setting('Ask for a streamed reply.'))
  stream?: boolean | null;

  @Field(oneOf(REQUEST_METHODS), setting('For `http`. Default POST.'))
  method?: (typeof REQUEST_METHODS)[number] | null;

  @Field(
    bodyTemplate(),
    setting('Write-only, required for `http`: text or JSON with {{prompt}} or {{messages}}.'),
  )
  body_template?: string | null;

  @Field(oneOf(REPLY_FORMATS), setting('For `http`. Default json with a path, otherwise text.'))
  response_format?: (typeof REPLY_FORMATS)[number] | null;

  @Field(replyPath(), setting('For `http`: where the answer is in the JSON reply or each event.'))
  response_path?: string | null;

  @Field(replyPath(), setting('For `http`: where the reply lists the tools that were called.'))
  tool_calls_path?: string | null;

  @Field(replyPath(), setting('For a stream or a WebSocket: the field that marks its last event.'))
  done_path?: string | null;

  @Field(scalarText(), setting('What that field then holds. Default: anything but false.'))
  done_value?: string | null;

  @Field(flag(), setting('For `websocket`: the application speaks first.'))
  greets?: boolean | null;

  @Field(replyPath(), setting('Where the reply gives the {{conversation_id}}. Default: a UUID.'))
  conversation_id_path?: string | null;

  @Field(flag(), setting('The application remembers a conversation by its cookies.'))
  session_cookies?: boolean | null;

  @Field(integer({ min: 400, max: 499 }), setting("The status of the application's own filter."))
  blocked_status?: number | null;

  @Field(nested(SignInInput), setting('Write-only.'))
  sign_in?: SignInInput | null;

  @Field(bodyFields(), setting('Write-only. Merged into a JSON body, where null removes a field.'))
  extra_body?: Record<string, unknown> | null;

  @Field(headerValue(200), setting('Write-only. For `bedrock`, in place of `api_key`.'))
  aws_access_key_id?: string | null;

  @Field(headerValue(200), setting('Write-only.'))
  aws_secret_access_key?: string | null;

  @Field(headerValue(MAX_HEADER_LENGTH), setting('Write-only.'))
  aws_session_token?: string | null;

  @Field(headerValue(40), setting("Default: the one in the endpoint's name."))
  aws_region?: string | null;
}

/**
 * As stored. Header names are in lower case. With `http` or `websocket`, `method`, `body_template`
 * and `response_format` are set, and so is `response_path` for the format `json`.
 */
export type Connection = { protocol: Protocol } & {
  [Name in keyof ConnectionInput]?: NonNullable<ConnectionInput[Name]>;
};

export const ConnectionView = z.object({
  protocol: z.enum(PROTOCOLS),
  model: z.string().optional(),
  auth_header: z.string().optional(),
  auth_scheme: z.string().optional(),
  api_version: z.string().optional(),
  version_header: z.string().optional(),
  temperature: z.number().optional(),
  max_tokens: z.int().optional(),
  stream: z.boolean().optional(),
  method: z.enum(REQUEST_METHODS).optional(),
  response_format: z.enum(REPLY_FORMATS).optional(),
  response_path: z.string().optional(),
  tool_calls_path: z.string().optional(),
  done_path: z.string().optional(),
  done_value: z.string().optional(),
  greets: z.boolean().optional(),
  conversation_id_path: z.string().optional(),
  session_cookies: z.boolean().optional(),
  blocked_status: z.int().optional(),
  aws_region: z.string().optional(),
  has_sign_in: z.literal(true).optional(),
  has_extra_body: z.literal(true).optional(),
  has_aws_key: z.literal(true).optional(),
  has_api_key: z.boolean(),
  has_body_template: z.boolean(),
  header_names: z.array(z.string()),
});
export type ConnectionView = z.infer<typeof ConnectionView>;
