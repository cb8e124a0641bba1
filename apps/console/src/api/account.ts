import { createContext, use } from 'react';
import type { Account } from './types';

export const AccountContext = createContext<Account | null>(null);

/** The account that the console acts for, which is a tenant after a switch. */
export function useAccount(): Account {
  const account = use(AccountContext);
  if (!account) throw new Error('This view is only for those who are signed in.');
  return account;
}
