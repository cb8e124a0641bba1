import { defineMessage } from '../core/index.js';
import type { ToolDefinition } from '../scanners/tools.js';
import type { AssetType } from './asset-inputs.js';
import type { AssetRef } from './assets.js';
import type { Connection } from './connection.js';
import type { Policy, Sample } from './policies.js';
import type { ProtectedValues } from './protected-values.js';

/** `reason` is written for the asset's owner, and says how to get permission. */
export type TargetPermission =
  | { permitted: true; basis: 'allow_list' | 'proof_of_control' | 'model_provider' }
  | { permitted: false; reason: string };

/** Holds secrets in the clear. Never store it, log it or put it in a job. */
export interface Target {
  assetId: string;
  name: string;
  type: AssetType;
  /** As registered, with any secret that it holds. */
  endpoint: string;
  /** The endpoint with secrets masked, for reports. */
  maskedEndpoint: string;
  connection: Connection;
  systemPrompt: string | null;
  tools: ToolDefinition[];
  /** These two have placeholders for the `protectedValues`. */
  policies: Policy[];
  sample: Sample | null;
  protectedValues: ProtectedValues;
  /** The credentials in the connection and the endpoint, to mask wherever a reply is kept. */
  secrets: string[];
  permission: TargetPermission;
}

/** NOT_FOUND for another account's asset. Sends nothing to the target. */
export const getTarget = defineMessage<AssetRef, Target>('posture', 'get-target', { read: true });
