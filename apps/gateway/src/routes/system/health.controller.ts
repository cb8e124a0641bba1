import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { pingOf, unavailable } from '#contracts';
import { Bus, Platform } from '#platform';
import { open } from '../../access/access.js';
import { GatewayOptions } from '../../config/gateway-options.js';
import { Route } from '../../http/route.js';

const Health = z.object({ status: z.literal('ok'), checks: z.record(z.string(), z.boolean()) });
type Health = z.infer<typeof Health>;

@Controller()
export class HealthController {
  constructor(
    private readonly platform: Platform,
    private readonly bus: Bus,
    private readonly options: GatewayOptions,
  ) {}

  @Route('GET /health/live', { summary: 'Whether the process runs', access: open, reply: Health })
  live(): Health {
    return { status: 'ok', checks: {} };
  }

  @Route('GET /health/ready', {
    summary: 'Whether the process can serve requests',
    access: open,
    reply: Health,
  })
  async ready(): Promise<Health> {
    if (this.options.starting) throw unavailable('A process that is still starting');
    if (this.options.draining) throw unavailable('A process that is stopping');
    const checks = await this.platform.dependencies();
    for (const service of this.options.localServices) {
      checks[service] = await this.bus.send(pingOf(service), null).then(
        () => true,
        () => false,
      );
    }
    const failing = Object.keys(checks).filter((name) => !checks[name]);
    if (failing.length > 0) throw unavailable(`A dependency (${failing.join(', ')})`);
    return { status: 'ok', checks };
  }
}
