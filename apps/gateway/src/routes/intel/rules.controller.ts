import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  getRuleFile,
  getRules,
  RuleBundleReply,
  RuleFileQuery,
  RulesQuery,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const access = intelApi({ tier: 'ENTERPRISE', scope: 'intel:read' });

@Controller()
export class RulesController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/rules', {
    summary: 'YARA, Sigma, KQL and SPL for CVEs, a group or a watchlist',
    access,
    reply: RuleBundleReply,
    branded: true,
    refuses: ['NOT_FOUND'],
  })
  list(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: RulesQuery,
  ): Promise<RuleBundleReply> {
    return this.bus.send(getRules, { caller, query });
  }

  @Route('GET /api/v1/intel/rules/download', {
    summary: 'The rules of one format, as a file that its tool loads',
    access,
    produces: ['text/plain'],
    refuses: ['NOT_FOUND'],
  })
  async download(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: RuleFileQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const { name, text } = await this.bus.send(getRuleFile, { caller, query });
    void reply.type('text/plain; charset=utf-8');
    void reply.header('content-disposition', `attachment; filename="${name}"`);
    return text;
  }
}
