import type { EntityManager } from 'typeorm';
import type { AccountCaller, CreatedKey, KeyView, Maker, Tier } from '#contracts';
import type { IssuedKey } from '../credentials/issue-key.js';
import { type ApiKey, isActive } from '../store/api-key.entity.js';
import { makersById } from '../store/members.js';

export async function keyViews(
  db: EntityManager,
  caller: AccountCaller,
  keys: ApiKey[],
): Promise<KeyView[]> {
  const makers = await makersById(
    db,
    caller,
    keys.map(({ createdBy }) => createdBy),
  );
  return keys.map((key) => keyView(key, makers[key.createdBy] as Maker));
}

function keyView(key: ApiKey, maker: Maker): KeyView {
  return {
    id: key.id,
    key_prefix: key.prefix,
    label: key.label,
    active: isActive(key),
    scopes: key.scopes,
    service: key.serviceRole !== null,
    role: key.serviceRole,
    created_by: maker,
    created_at: key.createdAt.toISOString(),
    expires_at: key.expiresAt?.toISOString() ?? null,
    last_used_at: key.lastUsedAt?.toISOString() ?? null,
    revoked_at: key.revokedAt?.toISOString() ?? null,
  };
}

export function createdKeyView({ key, stored }: IssuedKey, tier: Tier): CreatedKey {
  return {
    success: true,
    id: stored.id,
    key,
    prefix: stored.prefix,
    label: stored.label,
    tier,
    scopes: stored.scopes,
    service: stored.serviceRole !== null,
    role: stored.serviceRole,
    expires_at: stored.expiresAt?.toISOString() ?? null,
    warning: 'Store this key now. It cannot be retrieved later.',
  };
}
