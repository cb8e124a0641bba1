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
  if (typeof owner !== 'string') return { ...rest, owner };
  const who = owner.toLowerCase() === 'me' ? caller.userId : owner;
  const member = await bus.send(findColleague, { caller, who });
  if (!member) throw invalidField('owner', 'must be the id or email address of a member');
  return { ...rest, owner: { id: member.id, email: member.email } };
}
