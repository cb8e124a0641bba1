import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type Credential, identify, type Identity, notFound, type RequestOf } from '#contracts';
import { Handles } from '#platform';
import { Accounts } from '../accounts/accounts.js';
import {
  type CredentialRow,
  findCredential,
  recordRevokedUse,
} from '../credentials/credentials.js';
import { hashKey, isWellFormedKey } from '../credentials/key-format.js';
import { Account } from '../store/account.entity.js';
import { brandInForce } from '../store/effective-plan.js';

/** Resolves a key or session to its caller for the gateway, in one query. */
@Controller()
export class IdentityController {
  constructor(
    private readonly db: EntityManager,
    private readonly accounts: Accounts,
  ) {}

  @Handles(identify)
  async identify(request: RequestOf<typeof identify>): Promise<Identity | null> {
    const found = await this.find(request);
    if (!found) return null;
    const { tenantId = found.accountId } = request;
    const viaParent = tenantId !== found.accountId;
    const row = viaParent ? await this.within(found, tenantId) : found;

    const { expiresAt, windows, branding, payerBranding, ...caller } = row;
    const limits = this.accounts.limitsOf(caller);
    const brand = brandInForce(caller.tier, branding, payerBranding);
    return {
      caller: { kind: 'account', ...caller, viaParent, limits, brand },
      expiresAt: expiresAt?.getTime() ?? null,
      windows: windows ?? [],
    };
  }

  private async within(parent: CredentialRow, id: string): Promise<CredentialRow> {
    const where = { id, parentId: parent.accountId, disabled: false };
    const tenant = await this.db.findOneBy(Account, where);
    if (!tenant) throw notFound('tenant');
    return { ...parent, accountId: tenant.id, branding: tenant.branding, policy: tenant.policy };
  }

  private async find(credential: Credential): Promise<CredentialRow | null> {
    if (credential.type === 'session')
      return findCredential(this.db, 'sessionId', credential.sessionId);
    if (!isWellFormedKey(credential.key)) return null;
    const hash = hashKey(credential.key);
    const found = await findCredential(this.db, 'keyHash', hash);
    if (!found) await recordRevokedUse(this.db, hash);
    return found;
  }
}
