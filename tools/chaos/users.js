import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BEHAVIOURS, startTarget } from '#testing/mocks/targets.js';
import { ADMIN_KEY } from './cluster.js';

/** An account has 20 watchlists and 20 unfinished engagements, so the load takes turns on these. */
const ACCOUNTS = 12;
const NO_LIMITS = { intel_per_day: 1e9, intel_per_minute: 1e9, ai_per_hour: 1e9 };

export function newAccount() {
  return { email: `${randomUUID()}@example.com`, password: 'only for chaos', tier: 'ENTERPRISE' };
}

export function newAsset(details) {
  return { name: randomUUID(), type: 'model', provider: 'own', env: 'staging', ...details };
}

async function signUp(balancer, admin) {
  const details = newAccount();
  const { id } = await admin.ok('POST', '/api/admin/accounts', details);
  await admin.ok('PATCH', `/api/admin/accounts/${id}`, { limits: NO_LIMITS });
  const { token } = await balancer.client({}).ok('POST', '/api/auth/login', details);
  return balancer.client({ authorization: `Bearer ${token}` });
}

/** The admin, and accounts that each have an asset on a slow mock model. */
export async function createUsers(balancer) {
  const admin = balancer.client({ 'x-api-key': ADMIN_KEY });
  const slowly = (chat) => sleep(300).then(() => BEHAVIOURS.careful(chat));
  const { endpoint, connection } = await startTarget('openai_chat', slowly);

  const accounts = [];
  while (accounts.length < ACCOUNTS) {
    const account = await signUp(balancer, admin);
    const asset = newAsset({ endpoint, connection });
    const { asset_id: assetId } = await account.ok(
      'POST',
      '/api/ai-security/assets/register',
      asset,
    );
    accounts.push(Object.assign(account, { assetId, endpoint }));
  }
  return { admin, accounts, signUp: () => signUp(balancer, admin) };
}
