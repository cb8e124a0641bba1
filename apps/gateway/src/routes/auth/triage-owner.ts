import {
  type AccountCaller,
  findColleague,
  invalidField,
  type TriageChange,
  type TriageInput,
} from '#contracts';
import type { Bus } from '#platform';

/** Looks the named owner up among the account's members. */
export async function triageChangeOf(
  bus: Bus,
  caller: AccountCaller,
  input: TriageInput,
): Promise<TriageChange> {
  const { owner, ...rest } = input;
  return { ...rest, owner: await memberNamed(bus, caller, owner) };
}

/** `owner` is an id, an email address or `me`. */
export async function memberNamed(
  bus: Bus,
  caller: AccountCaller,
  owner: string | null | undefined,
): Promise<TriageChange['owner']> {
  if (typeof owner !== 'string') return owner;
  const who = owner.toLowerCase() === 'me' ? caller.userId : owner;
  const member = await bus.send(findColleague, { caller, who });
  if (!member) throw invalidField('owner', 'must be the id or email address of a member');
  return { id: member.id, email: member.email };
}
