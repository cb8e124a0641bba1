import type { EntityManager } from 'typeorm';
import { newId } from '#platform';
import { ApiKey } from '../store/api-key.entity.js';
import { generateKey, hashKey, prefixOf } from './key-format.js';

export type KeyTerms = Pick<
  ApiKey,
  'accountId' | 'createdBy' | 'label' | 'scopes' | 'expiresAt' | 'serviceRole'
>;

export interface IssuedKey {
  /** Exists only here and in the one reply that shows it. */
  key: string;
  stored: ApiKey;
}

export async function issueKey(
  db: EntityManager,
  terms: KeyTerms,
  rotatedBy: string | null = null,
): Promise<IssuedKey> {
  const key = generateKey();
  const stored: ApiKey = {
    ...terms,
    rotatedBy,
    id: newId('key'),
    prefix: prefixOf(key),
    hash: hashKey(key),
    createdAt: new Date(),
    lastUsedAt: null,
    revokedAt: null,
    refusedAt: null,
  };
  await db.insert(ApiKey, stored);
  return { key, stored };
}
