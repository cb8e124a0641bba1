import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  type AccountCaller,
  type Credential,
  identify,
  type Identity,
  notFound,
  type SavedWindow,
} from '#contracts';
import { Handles, queryRows } from '#platform';
import { Account, type Branding } from '../accounts/account.entity.js';
import { Accounts } from '../accounts/accounts.js';
import { brandInForce } from '../accounts/standing.js';
import { hashKey, isWellFormedKey } from '../keys/key-format.js';

interface Row extends Omit<AccountCaller, 'kind' | 'viaParent' | 'brand'> {
  expiresAt: Date | null;
  windows: SavedWindow[] | null;
  branding: Branding | null;
  payerBranding: Branding | null;
}

const KEY = `
  SELECT created_by AS user_id, account_id, NULL AS session_id, id AS key_id, scopes, expires_at
  FROM auth.api_keys WHERE hash = $1 AND revoked_at IS NULL`;

const SESSION = `
  SELECT user_id, NULL AS account_id, id AS session_id, NULL AS key_id, NULL AS scopes, expires_at
  FROM auth.sessions WHERE id = $1`;

const NOTE_REVOKED_USE = `
  UPDATE auth.api_keys SET refused_at = $2
  WHERE hash = $1 AND revoked_at IS NOT NULL
    AND (refused_at IS NULL OR refused_at < $2::timestamptz - interval '1 minute')`;

function identityQuery(credential: string): string {
  return `
    SELECT users.id AS "userId", users.role, account.id AS "accountId",
           payer.id AS "payerId", payer.tier, payer.limits,
           account.branding, payer.branding AS "payerBranding",
           session_id AS "sessionId", key_id AS "keyId", scopes, expires_at AS "expiresAt",
           (SELECT json_agg(json_build_object(
                     'name', name, 'used', used, 'resetsAt', extract(epoch FROM resets_at) * 1000))
            FROM auth.quota_windows WHERE account_id = payer.id) AS windows
    FROM (${credential}) credential
    JOIN auth.users ON users.id = credential.user_id AND users.removed_at IS NULL
    JOIN auth.accounts account ON account.id = coalesce(credential.account_id, users.account_id)
    JOIN auth.accounts payer ON payer.id = coalesce(account.parent_id, account.id)
    WHERE NOT account.disabled AND NOT account.suspended AND NOT payer.disabled`;
}

/** Tells the gateway whose key or session it holds, in one query. */
@Controller()
export class IdentityController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly accounts: Accounts,
  ) {}

  @Handles(identify)
  async identify(request: Credential & { tenantId?: string }): Promise<Identity | null> {
    const [found] = await this.find(request);
    if (!found || (found.expiresAt && found.expiresAt.getTime() <= Date.now())) return null;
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

  private async within(parent: Row, id: string): Promise<Row> {
    const where = { id, parentId: parent.accountId, disabled: false };
    const tenant = await this.dataSource.manager.findOneBy(Account, where);
    if (!tenant) throw notFound('tenant');
    return { ...parent, accountId: tenant.id, branding: tenant.branding };
  }

  private async find(credential: Credential): Promise<Row[]> {
    const db = this.dataSource.manager;
    if (credential.type === 'session') {
      return queryRows(db, identityQuery(SESSION), [credential.sessionId]);
    }
    if (!isWellFormedKey(credential.key)) return [];
    const hash = hashKey(credential.key);
    const found = await queryRows<Row>(db, identityQuery(KEY), [hash]);
    if (found.length === 0) await queryRows(db, NOTE_REVOKED_USE, [hash, new Date()]);
    return found;
  }
}
