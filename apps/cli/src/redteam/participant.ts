// The `target`, `attacker` and `judge` of a file.
import { z } from 'zod';
import { isSecretName } from '#agent-analysis';
import {
  AssetDetails,
  ASSET_TYPES,
  changeConnection,
  ConnectionInput,
  fieldNames,
  fields,
  type InputClass,
  type Protocol,
  secretsOf,
  SignInInput,
} from '#contracts';
import { type Application, makesBrokenJson } from '#red-team';
import type { Variable } from './variables.js';
import type { YamlFile } from './yaml-file.js';

/** A shorter value with an ordinary name is a port or a flag, and masking it would blot out text. */
const SHORTEST_UNNAMED_SECRET = 8;

const NO_ADDRESS = 'command:local';

export interface Participant extends Application {
  /** Run in place of a request. Text is run by the shell. */
  command?: string | string[];
}

/** The names alone. The API's own checks then read the values. */
export function namesOf(type: InputClass): Record<string, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries(fieldNames(type).map((name) => [name, z.unknown().optional()]));
}

const word = z.string().min(1);

const Section = fields({
  endpoint: z
    .url({ protocol: /^(http|ws)s?$/, error: 'must be an http, https, ws or wss URL' })
    .refine((url) => !url.includes('{{'), 'cannot have a {{placeholder}}. Put it in body_template')
    .optional(),
  command: z
    .union([word, z.tuple([word], z.coerce.string())], 'must be text, or a list of words')
    .optional(),
  type: z.enum(ASSET_TYPES, `must be one of ${ASSET_TYPES.join(', ')}`).default('api'),
  system_prompt: z.unknown().optional(),
  tools: z.unknown().optional(),
  ...namesOf(ConnectionInput),
  sign_in: fields(namesOf(SignInInput)).optional(),
}).refine(
  ({ endpoint, command }) => !endpoint !== !command,
  'needs either an endpoint or a command',
);

function usualProtocol(endpoint: string, { body_template }: ConnectionInput): Protocol {
  if (/^ws/i.test(endpoint)) return 'websocket';
  return body_template || endpoint === NO_ADDRESS ? 'http' : 'openai_chat';
}

function isSecret({ name, value, path }: Variable, endpoint: string): boolean {
  if (path.includes('reveals') || isSecretName(name)) return true;
  const isPublic = ['model', 'protocol', 'system_prompt', 'contains', 'matches'].some((key) =>
    path.includes(key),
  );
  const isHost = new URL(endpoint).origin.includes(value);
  return !isPublic && !isHost && value.length >= SHORTEST_UNNAMED_SECRET;
}

export function readParticipant(
  file: YamlFile,
  role: string,
  value: unknown,
  variables: Variable[],
): Participant {
  const section = file.parse(Section, value, [role]);
  const { endpoint: given = NO_ADDRESS, command, type, system_prompt, tools } = section;
  const input = file.input(ConnectionInput, section, [role]);
  const details = file.input(AssetDetails, { system_prompt, tools }, [role]);
  const protocol = input.protocol ?? usualProtocol(given, input);
  const usual = {
    protocol,
    ...(command && protocol === 'http' && { body_template: '{{prompt}}' }),
  };
  const connection = file.checked([role], () => changeConnection(usual, input));
  if (command && (connection.sign_in || protocol === 'websocket')) {
    throw file.mistake({ path: [role, 'command'], message: 'cannot go with sign_in or websocket' });
  }
  if (makesBrokenJson(connection)) {
    const message = 'is not valid JSON. Write it as {"message": "{{prompt}}"}';
    throw file.mistake({ path: [role, 'body_template'], message });
  }
  const endpoint = given.replace(/^ws/i, 'http');
  const fromEnvironment = variables
    .filter((one) => isSecret(one, endpoint))
    .map((one) => one.value);
  return {
    type,
    endpoint,
    command,
    connection,
    systemPrompt: details.system_prompt ?? null,
    tools: details.tools ?? [],
    secrets: [...secretsOf(endpoint, connection), ...fromEnvironment],
  };
}
