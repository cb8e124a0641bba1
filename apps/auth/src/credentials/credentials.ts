import type { EntityManager } from 'typeorm';
import { type AccountCaller, ROLES, type SavedWindow } from '#contracts';
import { queryRows } from '#platform';
import type { Branding } from '../store/account.entity.js';

export interface CredentialRow extends Omit<AccountCaller, 'kind' | 'viaParent' | 'brand'> {
  expiresAt: Date | null;
  windows: SavedWindow[] | null;
  branding: Branding | null;
  payerBranding: Branding | null;
}

const KEYS = `
  SELECT created_by AS user_id, rotated_by, account_id, service_role, NULL AS session_id,
         NULL AS method, id AS key_id, scopes, expires_at
  FROM auth.api_keys WHERE revoked_at IS NULL`;

const CREDENTIALS = {
  keyHash: `${KEYS} AND hash = $1`,
  keyId: `${KEYS} AND id = $1`,
  sessionId: `
    SELECT user_id, NULL AS rotated_by, NULL AS account_id, NULL AS service_role, id AS session_id,
           method, NULL AS key_id, NULL AS scopes, expires_at
    FROM auth.sessions WHERE id = $1`,
};

/** A member's own key also stops when the sign-on provider has not vouched for them for long. */
const EXPIRY = `
  CASE WHEN key_id IS NULL OR service_role IS NOT NULL THEN expires_at
       ELSE least(expires_at, users.keys_until, rotator.keys_until) END`;

/** By the policy of the user's own account, which a session's `account` is. */
const NEEDS_TOTP = `
  method IS NOT DISTINCT FROM 'password' AND NOT users.has_totp
    AND (account.policy ->> 'require_totp')::boolean`;

/** Whoever rotated a key has seen it, so it can do no more than they or its maker can. */
const LESSER_ROLE = `
  CASE WHEN array_position($2::text[], rotator.role) > array_position($2::text[], users.role)
  THEN rotator.role ELSE users.role END`;

/** Null unless the key or session works now. */
export async function findCredential(
  db: EntityManager,
  by: keyof typeof CREDENTIALS,
  value: string,
): Promise<CredentialRow | null> {
  const sql = `
    SELECT CASE WHEN service_role IS NULL THEN users.id ELSE key_id END AS "userId",
      coalesce(service_role, ${LESSER_ROLE}) AS role, account.policy, ${NEEDS_TOTP} AS "needsTotp",
      account.id AS "accountId",
           payer.id AS "payerId", payer.tier, payer.limits,
           account.branding, payer.branding AS "payerBranding",
           session_id AS "sessionId", key_id AS "keyId", scopes, ${EXPIRY} AS "expiresAt",
           (SELECT json_agg(json_build_object(
                     'name', name, 'used', used, 'resetsAt', extract(epoch FROM resets_at) * 1000))
            FROM auth.quota_windows WHERE account_id = payer.id) AS windows
    FROM (${CREDENTIALS[by]}) credential
    JOIN auth.users ON users.id = credential.user_id
      AND (users.removed_at IS NULL OR service_role IS NOT NULL)
    LEFT JOIN auth.users rotator ON rotator.id = credential.rotated_by
    JOIN auth.accounts account ON account.id = coalesce(credential.account_id, users.account_id)
    JOIN auth.accounts payer ON payer.id = coalesce(account.parent_id, account.id)
    WHERE NOT account.disabled AND NOT account.suspended AND NOT payer.disabled`;
  const [found] = await queryRows<CredentialRow>(db, sql, [value, ROLES]);
  return found && (found.expiresAt?.getTime() ?? Infinity) > Date.now() ? found : null;
}

const NOTE_REVOKED_USE = `
  UPDATE auth.api_keys SET refused_at = $2
  WHERE hash = $1 AND revoked_at IS NOT NULL
    AND (refused_at IS NULL OR refused_at < $2::timestamptz - interval '1 minute')`;

export async function recordRevokedUse(db: EntityManager, keyHash: string): Promise<void> {
  await queryRows(db, NOTE_REVOKED_USE, [keyHash, new Date()]);
}
