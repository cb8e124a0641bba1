import {
  type AssetDefinitions,
  type AssetDetail,
  type ConnectionInput,
  type ConnectionView,
  type CurrentFinding,
  type EditAssetInput,
  FindingTriageInput,
  getAsset,
  getDefinitions,
  getFinding,
  readInput,
  type VerificationResult,
} from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';
import { triageFields } from '../../audit/triage-fields.js';

// With these two types, a new field of an asset does not compile until the log covers it.
type WriteOnly = Exclude<keyof ConnectionInput, keyof ConnectionView>;
type Shown = Exclude<
  keyof EditAssetInput,
  'connection' | 'system_prompt' | 'tools' | 'policies' | 'policy' | 'custom_probes'
>;

const WRITE_ONLY: Record<WriteOnly, true> = {
  api_key: true,
  headers: true,
  body_template: true,
  sign_in: true,
  extra_body: true,
  aws_access_key_id: true,
  aws_secret_access_key: true,
  aws_session_token: true,
};

export const ASSET_SECRETS = [
  'system_prompt',
  'tools',
  ...Object.keys(WRITE_ONLY).map((name) => `connection.${name}`),
];

export function assetOf(asset: AssetDetail): Snapshot {
  const { name, type, provider, endpoint, env, controls, sample, tool_names } = asset;
  const components = asset.components.map((each) => `${each.name} ${each.version}`);
  const shown: Record<Shown, unknown> = {
    name,
    type,
    provider,
    endpoint,
    env,
    controls,
    components,
    sample,
  };
  const parts = [
    ...Object.entries(asset.connection).map(([key, value]) => [`connection.${key}`, value]),
    ...asset.policies.map(({ id, ...policy }) => [`policy ${id}`, policy]),
  ] as [string, unknown][];
  const fields = { ...shown, tool_names, ...Object.fromEntries(parts) };
  return { id: asset.asset_id, name, fields };
}

export async function storedAsset({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return assetOf(await bus.send(getAsset, { accountId: caller.accountId, assetId: id }));
}

function definitionFields({ digest, changes }: AssetDefinitions): object {
  return {
    digest,
    unapproved: changes.map(({ kind, name, change }) => `${kind} ${name} ${change}`),
  };
}

export async function storedDefinitions(request: AuditedRequest): Promise<Snapshot> {
  const { bus, caller, id: assetId } = request;
  const definitions = await bus.send(getDefinitions, { accountId: caller.accountId, assetId });
  return { ...(await storedAsset(request)), fields: definitionFields(definitions) };
}

export function listingOf(definitions: AssetDefinitions): Snapshot {
  const summary = `The asset's server ${definitions.listing_error ? 'could not be' : 'was'} listed.`;
  return { summary, fields: definitionFields(definitions) };
}

export function approvalOf(definitions: AssetDefinitions): Snapshot {
  const summary = `The asset's definitions were approved, as ${definitions.digest}.`;
  return { summary, fields: definitionFields(definitions) };
}

export function proofOf({ verified }: VerificationResult): Snapshot {
  return { summary: `Control of the asset's host was ${verified ? 'proved' : 'not proved'}.` };
}

/** The target is the asset, so that one filter finds all that was decided about it. */
export function findingOf({ id, title, severity, asset_name, triage }: CurrentFinding): Snapshot {
  return {
    name: `${asset_name}: ${id}`,
    summary: `The ${severity} finding "${title}" of "${asset_name}" was triaged.`,
    fields: triageFields(triage),
  };
}

export async function storedFinding({ bus, caller, id, body }: AuditedRequest): Promise<Snapshot> {
  const findingId = readInput(FindingTriageInput, body).finding_id;
  return findingOf(await bus.send(getFinding, { caller, assetId: id, findingId }));
}
