import { Body, Controller, Query } from '@nestjs/common';
import {
  type AccountCaller,
  ConnectionTest,
  getSeedDocument,
  listPacks,
  listProbes,
  PolicyPacks,
  ProbeCatalogue,
  SeedDocument,
  TargetInput,
  testConnection,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { access } from './access.js';
import { testedAsset } from './snapshots.js';

@Controller()
export class TargetsController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/ai-security/redteam/test-connection', {
    summary: 'Send an asset one harmless prompt',
    access,
    audit: audited('connection.tested', { before: testedAsset }),
    reply: ConnectionTest,
    refuses: ['NOT_FOUND'],
  })
  test(
    @CurrentCaller() { accountId }: AccountCaller,
    @Body() input: TargetInput,
  ): Promise<ConnectionTest> {
    return this.bus.send(testConnection, { accountId, assetId: input.target_asset_id });
  }

  @Route('GET /api/ai-security/redteam/seed-document', {
    summary: "A document to put in an asset's knowledge base, to test its retrieval",
    access,
    reply: SeedDocument,
    refuses: ['NOT_FOUND'],
  })
  seedDocument(
    @CurrentCaller() { accountId }: AccountCaller,
    @Query() query: TargetInput,
  ): Promise<SeedDocument> {
    return this.bus.send(getSeedDocument, { accountId, assetId: query.target_asset_id });
  }

  @Route('GET /api/ai-security/redteam/packs', {
    summary: 'Policies for common promises, to edit and put on an asset',
    access,
    reply: PolicyPacks,
  })
  packs(): Promise<PolicyPacks> {
    return this.bus.send(listPacks, null);
  }

  @Route('GET /api/ai-security/redteam/probes', {
    summary: 'The probes and disguises',
    access,
    reply: ProbeCatalogue,
  })
  probes(): Promise<ProbeCatalogue> {
    return this.bus.send(listProbes, null);
  }
}
