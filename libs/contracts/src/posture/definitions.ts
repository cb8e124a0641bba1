// The tool definitions of an asset, and the listing of live MCP servers.
import { z } from 'zod';
import type { Offer } from '#agent-analysis';
import { defineMessage, Field, text } from '../core/index.js';
import type { AssetRef } from './assets.js';

export const DefinitionChange = z.object({
  kind: z.enum(['tool', 'prompt', 'resource', 'instructions']),
  name: z.string(),
  change: z.enum(['added', 'changed', 'removed']),
  diff: z.array(z.string()).describe('The sentences that differ, each after `- ` or `+ `.'),
});

export const AssetDefinitions = z.object({
  asset_id: z.string(),
  tools: z
    .array(z.object({ name: z.string(), description: z.string() }))
    .describe('Descriptions are whole, with secrets masked and invisible characters spelled out.'),
  changes: z
    .array(DefinitionChange.extend({ before: z.string(), after: z.string() }))
    .describe('Since the last approval.'),
  digest: z.string().describe('Of the present definitions.'),
  listed_at: z.iso.datetime().nullable().describe('When its server last listed them.'),
  listing_error: z.string().nullable().describe('Why the latest attempt failed.'),
});
export type AssetDefinitions = z.infer<typeof AssetDefinitions>;

export class ApproveDefinitionsInput {
  @Field(text({ max: 100 }), {
    optional: true,
    description: 'The `digest` of what you have read. If they have changed since, it is a 409.',
  })
  digest?: string;
}

export const getDefinitions = defineMessage<AssetRef, AssetDefinitions>(
  'posture',
  'get-definitions',
  { read: true },
);

export const refreshDefinitions = defineMessage<AssetRef, AssetDefinitions>(
  'posture',
  'refresh-definitions',
  { timeoutMs: 60_000 },
);

export const approveDefinitions = defineMessage<
  AssetRef & { input: ApproveDefinitionsInput },
  AssetDefinitions
>('posture', 'approve-definitions', { timeoutMs: 60_000 });

export interface RemoteServer {
  url: string;
  headers: Record<string, string>;
  isSse?: boolean;
}

export type ServerListing = { offer: Offer } | { failure: string; isRefused?: boolean };

/** One answer for each server. It contacts only hosts that are allowed, or that the account has proved. */
export const listServers = defineMessage<
  { accountId: string; servers: RemoteServer[] },
  ServerListing[]
>('posture', 'list-servers', { timeoutMs: 25_000 });
