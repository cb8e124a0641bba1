import { Controller } from '@nestjs/common';
import {
  type AccountCaller,
  getProfile,
  getUsage,
  ProfileReply,
  UsageReply,
  type UsageRequest,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi, session } from '../../access/access.js';
import { Charged, CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import type { QuotaStatus } from '../../quotas/quota-status.js';
import { UsageRecorder } from '../../quotas/usage-recorder.js';

const anyKey = intelApi({ scope: null });

@Controller()
export class UsageController {
  constructor(
    private readonly bus: Bus,
    private readonly recorder: UsageRecorder,
  ) {}

  @Route('GET /api/v1/auth/me', {
    summary: 'Your tier, limits and usage',
    access: anyKey,
    reply: ProfileReply,
  })
  async me(
    @CurrentCaller() caller: AccountCaller,
    @Charged() charged: QuotaStatus[],
  ): Promise<ProfileReply> {
    return this.bus.send(getProfile, await this.upToDate(caller, charged));
  }

  @Route('GET /api/v1/keys/usage', {
    summary: 'Usage by key over 30 days',
    access: anyKey,
    reply: UsageReply,
  })
  async usage(
    @CurrentCaller() caller: AccountCaller,
    @Charged() charged: QuotaStatus[],
  ): Promise<UsageReply> {
    return this.bus.send(getUsage, await this.upToDate(caller, charged));
  }

  @Route('GET /api/account/plan', {
    summary: 'As `auth/me`, but outside the quotas',
    access: session,
    reply: ProfileReply,
  })
  async plan(@CurrentCaller() caller: AccountCaller): Promise<ProfileReply> {
    await this.recorder.flush();
    return this.bus.send(getProfile, { caller });
  }

  @Route('GET /api/account/usage', {
    summary: 'As `keys/usage`, but outside the quotas',
    access: session,
    reply: UsageReply,
  })
  async accountUsage(@CurrentCaller() caller: AccountCaller): Promise<UsageReply> {
    await this.recorder.flush();
    return this.bus.send(getUsage, { caller });
  }

  private async upToDate(caller: AccountCaller, charged: QuotaStatus[]): Promise<UsageRequest> {
    await this.recorder.flush();
    return { caller, intelToday: charged.find(({ name }) => name === 'intel_per_day')?.used ?? 0 };
  }
}
