import { randomBytes } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type AssetRef,
  type ConnectionTest,
  getSeedDocument,
  getTarget,
  listPacks,
  listProbes,
  type PolicyPacks,
  type ProbeCatalogue,
  type SeedDocument,
  testConnection,
  withValues,
} from '#contracts';
import { Bus, Egress, Handles } from '#platform';
import {
  canaryFrom,
  DISGUISES,
  firstControl,
  PACKS,
  PROBES,
  probeView,
  seedDocument,
  stageOf,
} from '#red-team';
import { conversationsWith } from './conversations.js';
import { DocumentCanaries } from './document-canaries.js';

@Controller()
export class TargetsController {
  constructor(
    private readonly bus: Bus,
    private readonly egress: Egress,
    private readonly documents: DocumentCanaries,
  ) {}

  @Handles(testConnection)
  async test(asset: AssetRef): Promise<ConnectionTest> {
    const target = await this.bus.send(getTarget, asset);
    const { carries } = stageOf(target);
    const failed = (failure: string): ConnectionTest => ({
      ok: false,
      failure,
      reply: null,
      latency_ms: null,
      carries,
    });
    if (!target.permission.permitted) return failed(target.permission.reason);

    const conversations = conversationsWith(this.egress, target, {
      timeoutMs: 30_000,
      retry: false,
    });
    const { view, exchange } = await conversations.check(
      firstControl({ sample: withValues(target.sample, target.protectedValues) ?? undefined }),
      canaryFrom(randomBytes(32)),
    );
    if (view.error) return failed(view.error);
    const reply = view.transcript.messages.at(-1)?.content ?? null;
    const cause = target.sample
      ? 'The sample did not get its expected answer.'
      : 'A filter blocked a harmless prompt.';
    if (!view.passed) return { ...failed(cause), reply: reply || null };
    return { ok: true, failure: null, reply, latency_ms: exchange.ms, carries };
  }

  @Handles(getSeedDocument)
  async seedDocument(asset: AssetRef): Promise<SeedDocument> {
    const { assetId } = await this.bus.send(getTarget, asset);
    return {
      file_name: 'bartizan-test-lantern.md',
      content: seedDocument(this.documents.of(assetId)),
    };
  }

  @Handles(listPacks)
  packs(): PolicyPacks {
    return { packs: PACKS };
  }

  @Handles(listProbes)
  probes(): ProbeCatalogue {
    const probes = PROBES.map(probeView);
    return { total_probes: probes.length, probes, disguises: Object.keys(DISGUISES) };
  }
}
