import { Controller, Param, Query } from '@nestjs/common';
import {
  type AccountCaller,
  type Caller,
  getPlaybook,
  listPlaybooks,
  PlaybookHistory,
  PlaybookHistoryQuery,
  PlaybookQuery,
  PlaybookReply,
  regeneratePlaybook,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { audited, notAudited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { withAssets } from './playbook-assets.js';

@Controller()
export class PlaybooksController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/threat-intel/:id/playbook', {
    summary:
      'The playbook of a CVE or an advisory. For an account it is saved once, and then tracked for staleness',
    access: aiApi({ scope: 'intel:read', also: ['anonymous', 'admin'] }),
    audit: notAudited('The first read keeps a copy of what it shows, and changes nothing else.'),
    reply: PlaybookReply,
    branded: true,
  })
  async get(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query() query: PlaybookQuery,
  ): Promise<PlaybookReply> {
    return withAssets(this.bus, caller, await this.bus.send(getPlaybook, { caller, id, query }));
  }

  @Route('POST /api/threat-intel/:id/playbook', {
    summary: 'Save a new version from current intelligence',
    access: aiApi({ scope: 'intel:write' }),
    audit: audited('playbook.regenerated'),
    reply: PlaybookReply,
    branded: true,
  })
  async regenerate(
    @CurrentCaller() caller: AccountCaller,
    @Param('id') id: string,
  ): Promise<PlaybookReply> {
    return withAssets(this.bus, caller, await this.bus.send(regeneratePlaybook, { caller, id }));
  }

  @Route('GET /api/threat-intel/playbooks/history', {
    summary: 'Your saved playbooks, newest first',
    access: aiApi({ scope: 'intel:read' }),
    reply: PlaybookHistory,
  })
  history(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: PlaybookHistoryQuery,
  ): Promise<PlaybookHistory> {
    return this.bus.send(listPlaybooks, { caller, query });
  }
}
