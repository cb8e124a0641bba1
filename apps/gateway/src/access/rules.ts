import {
  type AccountCaller,
  ApiError,
  type Caller,
  isServiceKey,
  isTenant,
  meetsTier,
} from '#contracts';
import type { Access, MeteredAccess, SessionAccess } from './access.js';

/** Throws unless the caller may use a route with this access and HTTP method. */
export function assertAllowed(access: Access, method: string, caller: Caller): void {
  if (access.kind === 'admin') return assertAdmin(caller);
  if (access.kind === 'session') return assertSession(access, method, caller);
  if (access.kind === 'metered') return assertMetered(access, method, caller);
}

/** Whether a request may change what is stored. */
export function isWrite(access: Access, method: string): boolean {
  return !isReadMethod(method) && !(access.kind === 'metered' && access.reads);
}

export function mayReadAudit(caller: AccountCaller): boolean {
  if (caller.sessionId) return caller.role === 'owner';
  return (
    Boolean(caller.scopes?.includes('audit:read')) &&
    (caller.role === 'owner' || isServiceKey(caller))
  );
}

function isReadMethod(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

function assertAdmin(caller: Caller): void {
  if (caller.kind === 'admin') return;
  const code = caller.kind === 'anonymous' ? 'AUTH_REQUIRED' : 'FORBIDDEN';
  throw new ApiError(code, 'This route needs the admin key in the X-API-Key header.');
}

function assertSession(access: SessionAccess, method: string, caller: Caller): void {
  if (access.keyScope && caller.kind === 'account' && caller.keyId) {
    assertTier(access, caller);
    if (mayReadAudit(caller)) return;
    throw new ApiError(
      'FORBIDDEN',
      `This needs an owner's key or a service key with the ${access.keyScope} scope.`,
    );
  }
  if (caller.kind !== 'account' || !caller.sessionId) {
    throw new ApiError(
      'AUTH_REQUIRED',
      'This route needs a token from POST /api/auth/login. An API key is not enough.',
    );
  }
  if (access.personal) return;
  assertFactorSetUp(caller);
  assertTier(access, caller);
  if (access.owners && caller.role !== 'owner') {
    throw new ApiError('FORBIDDEN', `This is for owners. Your role is ${caller.role}.`);
  }
  assertMayChange(method, caller);
}

function assertMetered(access: MeteredAccess, method: string, caller: Caller): void {
  if (caller.kind === 'account') {
    assertFactorSetUp(caller);
    assertTier(access, caller);
    assertScope(access, caller);
    if (!access.reads) assertMayChange(method, caller);
    return;
  }
  if (access.also.includes(caller.kind)) return;
  throw caller.kind === 'admin'
    ? new ApiError('FORBIDDEN', 'This route acts for an account, and the admin key has none.')
    : new ApiError('AUTH_REQUIRED', 'Send an API key or a login token.');
}

/** After a downgrade, tenants and further members are kept, and are refused here. */
function assertTier({ tier = 'FREE' }: SessionAccess | MeteredAccess, caller: AccountCaller): void {
  if (isTenant(caller) && caller.tier !== 'ENTERPRISE') {
    throw new ApiError('TIER_REQUIRED', 'Tenants work only while their provider is ENTERPRISE.');
  }
  if (caller.role !== 'owner' && !meetsTier(caller.tier, 'PRO')) {
    throw new ApiError('TIER_REQUIRED', 'Members other than owners need the PRO tier.');
  }
  if (!meetsTier(caller.tier, tier)) {
    throw new ApiError('TIER_REQUIRED', `This needs the ${tier} tier. Yours is ${caller.tier}.`);
  }
}

function assertScope({ scope }: MeteredAccess, { scopes }: AccountCaller): void {
  if (scope && scopes && !scopes.includes(scope)) {
    throw new ApiError('FORBIDDEN', `This key lacks the ${scope} scope.`);
  }
}

function assertMayChange(method: string, { role }: AccountCaller): void {
  if (role === 'read_only' && !isReadMethod(method)) {
    throw new ApiError('FORBIDDEN', 'A read-only member cannot change anything.');
  }
}

function assertFactorSetUp({ needsTotp }: AccountCaller): void {
  if (!needsTotp) return;
  throw new ApiError(
    'FORBIDDEN',
    'Your account requires a second factor. Set one up at POST /api/auth/totp/setup.',
  );
}
