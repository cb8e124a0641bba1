import {
  type AssessmentDetail,
  type AssetDetail,
  type CurrentFinding,
  type EvidenceFile,
  FindingTriageInput,
  getAssessment,
  getAsset,
  getFinding,
  readInput,
  type VerificationResult,
} from '#contracts';
import type { AuditedRequest, Snapshot } from '../../audit/declaration.js';
import { triageFields } from '../../audit/triage-fields.js';

export const ASSET_SECRETS = [
  'system_prompt',
  'tools',
  'connection.api_key',
  'connection.headers',
  'connection.body_template',
];

export function assetOf(asset: AssetDetail): Snapshot {
  const { asset_id, name, type, provider, endpoint, env, controls, tool_names } = asset;
  const { protocol, model } = asset.connection;
  const components = asset.components.map((each) => `${each.name} ${each.version}`);
  const described = { name, type, provider, endpoint, env, protocol, model };
  return { id: asset_id, name, fields: { ...described, controls, tool_names, components } };
}

export async function storedAsset({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return assetOf(await bus.send(getAsset, { accountId: caller.accountId, assetId: id }));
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

export function assessmentOf(assessment: AssessmentDetail): Snapshot {
  const fields = assessment.controls.flatMap(
    ({ id, answer, owner, due_at, files }): [string, unknown][] => [
      [`${id} owner`, owner?.email],
      [`${id} due_at`, due_at],
      [`${id} files`, files.length > 0 ? files.map(({ name }) => name) : null],
      [id, answer?.status],
      [`${id} notes`, answer?.notes || null],
      [`${id} links`, answer?.evidence_links.length ? answer.evidence_links : null],
    ],
  );
  const name = assessment.framework_name;
  return { id: assessment.assessment_id, name, fields: Object.fromEntries(fields) };
}

export async function storedAssessment({ bus, caller, id }: AuditedRequest): Promise<Snapshot> {
  return assessmentOf(await bus.send(getAssessment, { accountId: caller.accountId, id }));
}

/** The target is the assessment, so that one filter finds all of its history. */
export function evidenceOf({ id, control_id, name, sha256, collected_at }: EvidenceFile): Snapshot {
  return { name: `${control_id}: ${name}`, fields: { file_id: id, sha256, collected_at } };
}
