import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  approveDefinitions,
  ApproveDefinitionsInput,
  AssetDefinitions,
  getDefinitions,
  refreshDefinitions,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { readPosture, writePosture } from './access.js';
import { approvalOf, listingOf, storedDefinitions } from './asset-snapshots.js';

@Controller()
export class DefinitionsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/ai-security/assets/:id/definitions', {
    summary: "Read an asset's tools, and how they differ from the approved ones",
    access: readPosture,
    reply: AssetDefinitions,
    refuses: ['CONFLICT'],
  })
  get(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
  ): Promise<AssetDefinitions> {
    return this.bus.send(getDefinitions, { accountId, assetId });
  }

  @Route('POST /api/ai-security/assets/:id/definitions/refresh', {
    summary: "List an MCP asset's server now",
    access: writePosture,
    audit: audited('asset.listed', { before: storedDefinitions, after: listingOf }),
    reply: AssetDefinitions,
    refuses: ['CONFLICT'],
  })
  refresh(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
  ): Promise<AssetDefinitions> {
    return this.bus.send(refreshDefinitions, { accountId, assetId });
  }

  @Route('POST /api/ai-security/assets/:id/definitions/approve', {
    summary: "Approve an asset's tools as they are now",
    access: writePosture,
    audit: audited('asset.approved', { before: storedDefinitions, after: approvalOf }),
    reply: AssetDefinitions,
    refuses: ['CONFLICT'],
  })
  approve(
    @CurrentCaller() { accountId }: AccountCaller,
    @Param('id') assetId: string,
    @Body() input: ApproveDefinitionsInput,
  ): Promise<AssetDefinitions> {
    return this.bus.send(approveDefinitions, { accountId, assetId, input });
  }
}
