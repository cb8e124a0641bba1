import { Controller, Param } from '@nestjs/common';
import { FrameworkDetail, FrameworkList, getFramework, listFrameworks } from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { Route } from '../../http/route.js';

const anyone = aiApi({ scope: null, also: ['anonymous'] });

@Controller()
export class FrameworksController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/ai-security/governance/frameworks', {
    summary: 'List the governance frameworks',
    access: anyone,
    reply: FrameworkList,
  })
  list(): Promise<FrameworkList> {
    return this.bus.send(listFrameworks, {});
  }

  @Route('GET /api/ai-security/governance/frameworks/:id', {
    summary: "Read a framework's controls",
    access: anyone,
    reply: FrameworkDetail,
  })
  get(@Param('id') id: string): Promise<FrameworkDetail> {
    return this.bus.send(getFramework, { id });
  }
}
