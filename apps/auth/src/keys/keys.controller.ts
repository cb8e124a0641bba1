import { Controller } from '@nestjs/common';
import { EntityManager, type FindOptionsWhere, IsNull } from 'typeorm';
import {
  type AccountCaller,
  ApiError,
  callersChanged,
  changesBetween,
  type CreatedKey,
  createKey,
  type KeyList,
  type KeyRequest,
  type KeyView,
  listKeys,
  notFound,
  type RequestOf,
  type RevokedKey,
  revokeKey,
  rotateKey,
  type SignedIn,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { authorizedTransaction } from '../credentials/authorized-transaction.js';
import { issueKey } from '../credentials/issue-key.js';
import { ApiKey, isActive } from '../store/api-key.entity.js';
import { audit, byCaller } from '../store/audit.js';
import { keyTermsOf } from './key-terms.js';
import { createdKeyView, keyViews } from './key-views.js';

const MAX_INACTIVE_LISTED = 1000;

@Controller()
export class KeysController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(createKey)
  create(request: RequestOf<typeof createKey>): Promise<CreatedKey> {
    const { caller, input } = request;
    const terms = keyTermsOf(input, caller);
    return authorizedTransaction(this.db, caller, async (db) => {
      await assertBelowCap(db, caller);
      const issued = await issueKey(db, terms);
      await auditKey(db, request, 'created', issued.stored);
      return createdKeyView(issued, caller.tier);
    });
  }

  @Handles(listKeys)
  async list({ caller, query }: RequestOf<typeof listKeys>): Promise<KeyList> {
    const keys = await activeKeys(this.db, managedBy(caller));
    if (query.include_revoked) {
      const newest = await this.db.find(ApiKey, {
        where: managedBy(caller),
        order: { createdAt: 'DESC' },
        take: keys.length + MAX_INACTIVE_LISTED,
      });
      keys.push(...newest.filter((key) => !isActive(key)));
    }
    return {
      keys: await keyViews(this.db, caller, keys),
      count: keys.length,
      active_in_account: (await activeKeys(this.db, { accountId: caller.accountId })).length,
      max_keys: caller.limits.max_keys,
    };
  }

  @Handles(revokeKey)
  async revoke(request: KeyRequest): Promise<RevokedKey> {
    const [revoked] = await authorizedTransaction(this.db, request.caller, async (db) => {
      const key = await revokeActive(db, request);
      await auditKey(db, request, 'revoked', key);
      return keyViews(db, request.caller, [key]);
    });
    this.bus.broadcast(callersChanged);
    return { success: true, ...(revoked as KeyView) };
  }

  @Handles(rotateKey)
  async rotate(request: KeyRequest): Promise<CreatedKey> {
    const { accountId, userId, tier } = request.caller;
    const issued = await authorizedTransaction(this.db, request.caller, async (db) => {
      const old = await revokeActive(db, request);
      const { createdBy, label, scopes, expiresAt, serviceRole } = old;
      const terms = { accountId, createdBy, label, scopes, expiresAt, serviceRole };
      const fresh = await issueKey(db, terms, userId);
      await auditKey(db, request, 'rotated', old, ` It is now ${fresh.stored.prefix}.`);
      return fresh;
    });
    this.bus.broadcast(callersChanged);
    return createdKeyView(issued, tier);
  }
}

type KeySelection = FindOptionsWhere<ApiKey>;

/** An owner manages all of the account's keys, and other members their own. */
function managedBy({ accountId, userId, role }: AccountCaller): KeySelection {
  return role === 'owner' ? { accountId } : { accountId, createdBy: userId, serviceRole: IsNull() };
}

async function activeKeys(db: EntityManager, selection: KeySelection): Promise<ApiKey[]> {
  const where = { ...selection, revokedAt: IsNull() };
  return (await db.find(ApiKey, { where, order: { createdAt: 'DESC' } })).filter(isActive);
}

async function assertBelowCap(db: EntityManager, caller: AccountCaller): Promise<void> {
  const cap = caller.limits.max_keys;
  if ((await activeKeys(db, { accountId: caller.accountId })).length < cap) return;
  throw new ApiError(
    'KEY_LIMIT_REACHED',
    `This ${caller.tier} account may have ${cap} active keys. Revoke one first.`,
  );
}

async function revokeActive(db: EntityManager, { caller, id }: KeyRequest): Promise<ApiKey> {
  const keys = await activeKeys(db, managedBy(caller));
  const key = keys.find((candidate) => candidate.id === id || candidate.prefix === id);
  if (!key) throw notFound('active key');
  const revokedAt = new Date();
  await db.update(ApiKey, key.id, { revokedAt });
  return { ...key, revokedAt };
}

function auditKey(
  db: EntityManager,
  request: SignedIn,
  verb: string,
  key: ApiKey,
  more = '',
): Promise<string> {
  const { id, label, prefix, scopes, serviceRole: role, expiresAt } = key;
  const terms = { scopes, role, expires_at: expiresAt?.toISOString() };
  return audit(db, byCaller(request), {
    action: `key.${verb}`,
    target: id,
    targetName: label,
    summary: `The ${role ? 'service key' : 'key'} "${label}" (${prefix}) was ${verb}.${more}`,
    changes: verb === 'created' ? changesBetween({}, terms) : [],
  });
}
