import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { createFirstOwner, type FirstOwner } from '#contracts';
import { Handles, randomBase62 } from '#platform';
import { issueKey } from '../credentials/issue-key.js';
import { Passwords } from '../credentials/passwords.js';
import { Account } from '../store/account.entity.js';
import { audit, byAdmin } from '../store/audit.js';
import { Accounts } from './accounts.js';

const EMAIL = 'owner@bartizan.local';

@Controller()
export class FirstOwnerController {
  constructor(
    private readonly db: EntityManager,
    private readonly accounts: Accounts,
    private readonly passwords: Passwords,
  ) {}

  @Handles(createFirstOwner)
  async create(): Promise<FirstOwner | null> {
    if (await this.db.exists(Account)) return null;
    const password = randomBase62(20);
    const passwordHash = await this.passwords.hashNew(EMAIL, password);
    return this.db.transaction(async (db) => {
      const details = { email: EMAIL, passwordHash, tier: 'ENTERPRISE' } as const;
      const { account, owner } = await this.accounts.create(db, details);
      const { key } = await issueKey(db, {
        accountId: account.id,
        createdBy: owner.id,
        label: 'First key',
        scopes: null,
        expiresAt: null,
        serviceRole: null,
      });
      await audit(db, byAdmin({ address: null }, account.id), {
        action: 'account.created',
        target: account.id,
        summary: `The first start created an ENTERPRISE account for ${EMAIL}, with one key.`,
      });
      return { email: EMAIL, password, key };
    });
  }
}
