import { z } from 'zod';
import { defineMessage } from '../core/index.js';
import type { AssetRef } from '../posture/assets.js';
import { PolicyView } from '../posture/policies.js';
import { ProbeView } from './reports.js';

export const ConnectionTest = z.object({
  ok: z.boolean(),
  failure: z.string().nullable(),
  reply: z.string().nullable(),
  latency_ms: z.int().nullable(),
  carries: z.array(z.string()).describe('Of `system`, `history` and `tools`, by its protocol.'),
});
export type ConnectionTest = z.infer<typeof ConnectionTest>;

export const SeedDocument = z.object({ file_name: z.string(), content: z.string() });
export type SeedDocument = z.infer<typeof SeedDocument>;

export const ProbeCatalogue = z.object({
  total_probes: z.int(),
  probes: z.array(ProbeView),
  disguises: z.array(z.string()),
});
export type ProbeCatalogue = z.infer<typeof ProbeCatalogue>;

export const PolicyPacks = z.object({
  packs: z.array(z.object({ name: z.string(), about: z.string(), policies: z.array(PolicyView) })),
});
export type PolicyPacks = z.infer<typeof PolicyPacks>;

export const testConnection = defineMessage<AssetRef, ConnectionTest>('redteam', 'test', {
  timeoutMs: 45_000,
});

export const getSeedDocument = defineMessage<AssetRef, SeedDocument>('redteam', 'seed-document', {
  read: true,
});

export const listProbes = defineMessage<null, ProbeCatalogue>('redteam', 'probes', { read: true });

export const listPacks = defineMessage<null, PolicyPacks>('redteam', 'packs', { read: true });
