import { randomUUID } from 'node:crypto';
import { inject } from 'vitest';
import { PASSWORD, Product } from './product.js';

/**
 * The product of stocked-product.js. Starting a product takes seconds, so tests
 * that change nothing but their own accounts share this one.
 */
export const product = Object.assign(new Product(), { urls: inject('sharedUrls') });

/** No test of something else should meet a quota. */
export const ROOMY = { ai_per_hour: 100_000, intel_per_day: 100_000, intel_per_minute: 100_000 };

/** A client that is signed in as a new member of the owner's account. */
export async function member(owner, role) {
  const email = `${randomUUID()}@example.com`;
  const invited = await owner.post('/api/account/invitations', { email, role }).expect(201);
  const { body } = await product.anonymous
    .post('/api/auth/accept-invitation', { token: invited.body.token, password: PASSWORD })
    .expect(201);
  return Object.assign(product.bearer(body.token), { userId: body.user.id, email });
}

/** The same credentials, acting within a tenant. */
export function within(client, id) {
  return Object.assign(product.client({ ...client.headers, 'x-tenant-id': id }), { id });
}

/** A client of the parent that acts within a new tenant. */
export async function tenant(parent, name = randomUUID()) {
  const { body } = await parent.post('/api/account/tenants', { name }).expect(201);
  return within(parent, body.id);
}

export function setTier({ id }, tier) {
  return product.admin.patch(`/api/admin/accounts/${id}`, { tier }).expect(200);
}

/** The status and the error's code, to compare in one go. */
export async function outcome(request) {
  const { status, body } = await request;
  return status < 400 ? status : `${status} ${body.code}`;
}
