import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  callersChanged,
  changePolicy,
  changesBetween,
  type Done,
  getOwnAccount,
  isTenant,
  type OwnAccount,
  type AccountPolicy,
  renameAccount,
  type RequestOf,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Account, User } from '../store/account.entity.js';
import { audit, byCaller } from '../store/audit.js';
import { memberView } from '../store/members.js';

/** An account as its members see it, and as its owners set it up. */
@Controller()
export class OwnAccountController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(getOwnAccount)
  async get({ caller }: { caller: AccountCaller }): Promise<OwnAccount> {
    const { id, name, policy } = await this.db.findOneByOrFail(Account, { id: caller.accountId });
    const user = await this.db.findOneOrFail(User, {
      where: { id: caller.userId },
      withDeleted: true,
    });
    return {
      id,
      name,
      is_tenant: isTenant(caller),
      tier: caller.tier,
      limits: caller.limits,
      user: memberView(user),
      policy,
      totp_setup_required: caller.needsTotp,
      brand_name: caller.brand?.name ?? null,
    };
  }

  @Handles(renameAccount)
  rename(request: RequestOf<typeof renameAccount>): Promise<Done> {
    const { name } = request.input;
    if (isTenant(request.caller)) throw new ApiError('CONFLICT', "A tenant's parent names it.");
    return authorizedTransaction(this.db, request.caller, async (db, account) => {
      await db.update(Account, account.id, { name });
      await audit(db, byCaller(request), {
        action: 'account.renamed',
        target: account.id,
        targetName: name,
        summary: `The account is now called "${name}".`,
        changes: changesBetween({ name: account.name }, { name }),
      });
      return { success: true };
    });
  }

  @Handles(changePolicy)
  async changePolicy(request: RequestOf<typeof changePolicy>): Promise<AccountPolicy> {
    const { caller, input } = request;
    const changed = await authorizedTransaction(this.db, caller, async (db, account) => {
      const policy = { ...account.policy, ...input };
      if (policy.require_totp && !account.policy.require_totp) await assertHasFactor(db, caller);
      await db.update(Account, account.id, { policy });
      await audit(db, byCaller(request), {
        action: 'policy.changed',
        target: account.id,
        targetName: account.name,
        summary: "The account's policy was changed.",
        changes: changesBetween(account.policy, policy),
      });
      return policy;
    });
    this.bus.broadcast(callersChanged);
    return changed;
  }
}

/** Otherwise the owner would lose the routes with which to undo it. */
async function assertHasFactor(db: EntityManager, caller: AccountCaller): Promise<void> {
  const { hasTotp, passwordHash } = await db.findOneByOrFail(User, { id: caller.userId });
  if (hasTotp || !passwordHash || caller.viaParent) return;
  throw new ApiError('CONFLICT', 'Set up your own second factor before you require one.');
}
