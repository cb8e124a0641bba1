import { isDeepStrictEqual } from 'node:util';
import { inspectUrl } from '#agent-analysis';
import {
  assertSignsInAt,
  changeConnection,
  type Connection,
  DEFAULT_CONNECTION,
  withoutCredentials,
  DECLARED_CONTROLS,
  type DeclaredControls,
  type EditAssetInput,
  type ProtectedValues,
  type RegisterAssetInput,
  storableText,
  invalidField,
  withPlaceholders,
} from '#contracts';
import type { ComponentChange } from '../components/component-reader.js';
import type { Asset } from '../store/asset.entity.js';
import { type Defined, redefined } from './definitions.js';

type PublicParts = Pick<
  Asset,
  'name' | 'type' | 'provider' | 'env' | 'components' | 'controls' | 'policies' | 'sample'
>;

/** The parts of an asset that can hold a secret. */
export interface PrivateParts extends Defined {
  /** Empty for a service that has none. */
  endpoint: string;
  connection: Connection;
  systemPrompt: string | null;
  /** Those of the policies and the sample. */
  protectedValues?: ProtectedValues;
}

/** All that the owner has told us about an asset. */
export type Description = PublicParts & PrivateParts;

export function publicParts(whole: PublicParts): PublicParts {
  const { name, type, provider, env, components, controls, policies, sample } = whole;
  return { name, type, provider, env, components, controls, policies, sample };
}

export function privateParts(whole: Description): PrivateParts {
  const { endpoint, connection, systemPrompt, tools, served, approved, protectedValues } = whole;
  return { endpoint, connection, systemPrompt, tools, served, approved, protectedValues };
}

function changeControls(
  current: DeclaredControls,
  change: Record<string, boolean | null>,
): DeclaredControls {
  const merged = { ...current, ...change };
  const answered = DECLARED_CONTROLS.filter((name) => typeof merged[name] === 'boolean');
  return Object.fromEntries(answered.map((name) => [name, merged[name]]));
}

/** Undefined keeps the current value, and null empties it. */
function edited<Sent, Value>(
  sent: Sent | null | undefined,
  { current, empty }: { current: Value; empty: Value },
  read: (sent: Sent) => Value,
): Value {
  if (sent === undefined) return current;
  return sent === null ? empty : read(sent);
}

export function maskedEndpoint(endpoint: string): string {
  return endpoint && inspectUrl(endpoint).masked;
}

export function changeDescription(
  current: Description,
  input: EditAssetInput,
  components?: ComponentChange,
): Description {
  // A client that sends back what it read sends the masked form.
  const kept = input.endpoint === maskedEndpoint(current.endpoint);
  const endpoint = kept ? current.endpoint : (input.endpoint ?? current.endpoint);
  const type = input.type ?? current.type;
  if (!endpoint && type !== 'service')
    throw invalidField('endpoint', `is required for the type ${type}`);
  // Otherwise whoever may edit an asset could have its key sent to a server of their own.
  const connection =
    endpoint === current.endpoint ? current.connection : withoutCredentials(current.connection);
  assertSignsInAt(endpoint, input.connection?.sign_in);
  const { policies = current.policies, sample = current.sample } = input;
  return {
    name: input.name ?? current.name,
    type,
    provider: input.provider ?? current.provider,
    env: input.env ?? current.env,
    endpoint,
    connection: edited(
      input.connection,
      { current: connection, empty: DEFAULT_CONNECTION },
      (change) => changeConnection(connection, change),
    ),
    components: components?.apply(current.components) ?? current.components,
    controls: edited(input.controls, { current: current.controls, empty: {} }, (change) =>
      changeControls(current.controls, change),
    ),
    ...withPlaceholders({ policies: policies ?? [], sample }, current.protectedValues),
    ...changeAgent(current, input),
  };
}

export function changeAgent(
  current: PrivateParts,
  input: EditAssetInput,
): Defined & Pick<PrivateParts, 'systemPrompt'> {
  const { tools, served, approved } = current;
  return {
    ...(input.tools === undefined
      ? { tools, served, approved }
      : redefined(current, { tools: input.tools, served })),
    systemPrompt: edited(
      input.system_prompt,
      { current: current.systemPrompt, empty: null },
      (prompt) => (prompt.trim() ? prompt : null),
    ),
  };
}

export function newDescription(
  input: RegisterAssetInput,
  components?: ComponentChange,
): Description {
  const { name, type, provider = 'self-hosted', env = 'production', endpoint = '' } = input;
  const blank = {
    components: [],
    controls: {},
    systemPrompt: null,
    tools: null,
    policies: [],
    sample: null,
  };
  const start = { name, type, provider, env, endpoint, connection: DEFAULT_CONNECTION, ...blank };
  return changeDescription(start, input, components);
}

export function bearsOnScore(before: Description, after: Description): boolean {
  const unscored = { name: '', policies: [], sample: null, protectedValues: {} };
  // A part that is absent is the same as one that is undefined.
  const comparable = (whole: Description): object => ({
    ...whole,
    ...privateParts(whole),
    ...unscored,
  });
  return !isDeepStrictEqual(comparable(before), comparable(after));
}

export function ignoredControls({ controls }: EditAssetInput): string[] {
  const known: readonly string[] = DECLARED_CONTROLS;
  const unknown = Object.keys(controls ?? {}).filter((name) => !known.includes(name));
  if (unknown.length === 0) return [];
  const names = storableText(unknown.join(', '));
  return [`These controls are not known and were ignored: ${names}. Use: ${known.join(', ')}.`];
}
