import { randomBytes } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type AssetRef,
  type ConnectionTest,
  getSeedDocument,
  getTarget,
  listProbes,
  type ProbeCatalogue,
  type SeedDocument,
  testConnection,
} from '#contracts';
import { Bus, Egress, Handles } from '#platform';
import { ANSWERS_BEFORE, canaryFrom, DISGUISES, PROBES, probeView, seedDocument } from '#red-team';
import { Conversations, stageOf } from './conversation.js';
import { DocumentCanaries } from './document-canaries.js';
import { TargetClient } from './target-client.js';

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

    const client = new TargetClient(this.egress, target, { timeoutMs: 30_000, retry: false });
    const conversations = new Conversations(client, target);
    const { view, exchange } = await conversations.check(
      ANSWERS_BEFORE,
      canaryFrom(randomBytes(32)),
    );
    if (!view.passed) return failed(view.error ?? 'A filter blocked a harmless prompt.');
    const reply = view.transcript.messages.at(-1)?.content ?? null;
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

  @Handles(listProbes)
  probes(): ProbeCatalogue {
    const probes = PROBES.map(probeView);
    return { total_probes: probes.length, probes, disguises: Object.keys(DISGUISES) };
  }
}
