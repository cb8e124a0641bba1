import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  type BrandingInput,
  type BrandingReply,
  callersChanged,
  changesBetween,
  getBranding,
  publisherOf,
  type RequestOf,
  setBranding,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { Account, type Branding } from '../store/account.entity.js';
import { audit, byCaller } from '../store/audit.js';

@Controller()
export class BrandingController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(getBranding)
  async get({ caller }: { caller: AccountCaller }): Promise<BrandingReply> {
    return brandingReply(
      (await this.db.findOneByOrFail(Account, { id: caller.accountId })).branding,
    );
  }

  @Handles(setBranding)
  async set(request: RequestOf<typeof setBranding>): Promise<BrandingReply> {
    const { caller, input } = request;
    const stored = await authorizedTransaction(this.db, caller, async (db, account) => {
      const branding = input && brandingFrom(input, account.branding);
      await db.update(Account, account.id, { branding });
      await audit(db, byCaller(request), {
        action: branding ? 'branding.set' : 'branding.removed',
        target: account.id,
        targetName: (branding ?? account.branding)?.name,
        changes: changesBetween(auditedFields(account.branding), auditedFields(branding)),
        summary: branding ? `Feeds now carry "${branding.name}".` : 'The branding was removed.',
      });
      return branding;
    });
    this.bus.broadcast(callersChanged);
    return brandingReply(stored);
  }
}

function auditedFields(branding: Branding | null): object {
  return branding ? { ...publisherOf(branding), apply_to_tenants: branding.applyToTenants } : {};
}

/** An edit keeps the identity, so that STIX consumers update it and make no second one. */
function brandingFrom(input: BrandingInput, before: Branding | null): Branding {
  const now = new Date().toISOString();
  return {
    uuid: before?.uuid ?? randomUUID(),
    createdAt: before?.createdAt ?? now,
    updatedAt: now,
    name: input.name,
    website: input.website ?? null,
    contact: input.contact ?? null,
    applyToTenants: input.apply_to_tenants,
  };
}

function brandingReply(stored: Branding | null): BrandingReply {
  return {
    branding: stored && {
      ...publisherOf(stored),
      apply_to_tenants: stored.applyToTenants,
      updated_at: stored.updatedAt,
    },
  };
}
