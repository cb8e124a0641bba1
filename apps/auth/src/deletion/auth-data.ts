import { accountDataController } from '#platform';

/** The one entry that outlives an account. The services read from it what to delete. */
export const DELETED = 'account.deleted';

/** Nothing refers to these, so they can wait for the event. */
export const LARGE_TABLES = ['auth.audit_log', 'auth.request_records', 'auth.usage_days'];

export const AuthDataController = accountDataController('auth', {
  kept: { 'auth.audit_log': `action = '${DELETED}'` },
  // The audit log is exported as the account may read it. The others are working state.
  notExported: [
    'auth.audit_log',
    'auth.audit_intents',
    'auth.quota_windows',
    'auth.request_records',
    'auth.sessions',
    'auth.totp_factors',
  ],
});
