import { Body, Controller, Param, Query } from '@nestjs/common';
import {
  AccountList,
  AccountsQuery,
  AccountView,
  createAccount,
  CreateAccountInput,
  getAccount,
  listAccounts,
  type Origin,
  PasswordReset,
  resetPassword,
  ResetPasswordInput,
  updateAccount,
  UpdateAccountInput,
} from '#contracts';
import { Bus } from '#platform';
import { admin } from '../../access/access.js';
import { auditedByAuth } from '../../audit/declaration.js';
import { From } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { GuessThrottle } from './guess-throttle.js';

@Controller()
export class AccountsController {
  constructor(
    private readonly bus: Bus,
    private readonly guesses: GuessThrottle,
  ) {}

  @Route('POST /api/admin/accounts', {
    summary: 'Create an account and its owner',
    access: admin,
    audit: auditedByAuth('account.created'),
    status: 201,
    reply: AccountView,
    refuses: ['CONFLICT'],
  })
  create(@From() origin: Origin, @Body() input: CreateAccountInput): Promise<AccountView> {
    return this.bus.send(createAccount, { ...origin, input });
  }

  @Route('GET /api/admin/accounts', { summary: 'List accounts', access: admin, reply: AccountList })
  list(@Query() query: AccountsQuery): Promise<AccountList> {
    return this.bus.send(listAccounts, query);
  }

  @Route('GET /api/admin/accounts/:id', {
    summary: 'Read an account',
    access: admin,
    reply: AccountView,
  })
  get(@Param('id') id: string): Promise<AccountView> {
    return this.bus.send(getAccount, { id });
  }

  @Route('PATCH /api/admin/accounts/:id', {
    summary: "Change an account's tier or limits, or disable it",
    access: admin,
    audit: auditedByAuth('account.updated'),
    reply: AccountView,
  })
  update(
    @From() origin: Origin,
    @Param('id') id: string,
    @Body() input: UpdateAccountInput,
  ): Promise<AccountView> {
    return this.bus.send(updateAccount, { ...origin, id, input });
  }

  @Route('POST /api/admin/password-reset', {
    summary: "Set a user's password, end their sessions and forget their failed sign-ins",
    access: admin,
    audit: auditedByAuth('password.reset'),
    reply: PasswordReset,
    refuses: ['NOT_FOUND'],
  })
  async resetPassword(
    @From() origin: Origin,
    @Body() input: ResetPasswordInput,
  ): Promise<PasswordReset> {
    const reset = await this.bus.send(resetPassword, { ...origin, input });
    await this.guesses.forgive(input.email);
    return reset;
  }
}
