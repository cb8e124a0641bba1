import { z } from 'zod';
import { deadline, Field, type FieldType, flag, oneOf, text, timestamp } from './fields.js';

export const TRIAGE_STATUSES = [
  'open',
  'in_progress',
  'fixed',
  'not_affected',
  'accepted',
] as const;
export type TriageStatus = (typeof TRIAGE_STATUSES)[number];

export const TRIAGE_FILTERS = ['open', 'overdue', 'closed', 'awaiting_approval', 'all'] as const;
export type TriageFilter = (typeof TRIAGE_FILTERS)[number];

export function triageFilter(): FieldType {
  return oneOf(TRIAGE_FILTERS);
}

export const OWNER_FILTER = { optional: true, description: "A member's id or email, or `me`." };

const clearable = { optional: true, nullable: true };

/** What is left out stays as it is. */
export class TriageInput {
  @Field(oneOf(TRIAGE_STATUSES, { false_positive: 'not_affected', risk_accepted: 'accepted' }), {
    optional: true,
  })
  status?: TriageStatus;

  @Field(text({ max: 254 }), { ...OWNER_FILTER, nullable: true })
  owner?: string | null;

  @Field(text({ min: 0, max: 4000 }), clearable)
  note?: string | null;

  @Field(deadline(), { ...clearable, description: 'If it is still open then, it is overdue.' })
  due_at?: string | null;

  @Field(deadline(), {
    optional: true,
    description: 'For the status `accepted`. From then on it is open again, and overdue.',
  })
  accepted_until?: string;

  @Field(text({ max: 4000 }), {
    optional: true,
    description: 'Why the risk is accepted. Default: the `note` of this request.',
  })
  reason?: string;

  @Field(flag(), {
    optional: true,
    description:
      'Approves or declines the acceptance that waits. Send its `until` as `accepted_until` to approve only that term.',
  })
  approve?: boolean;

  @Field(timestamp(), {
    ...clearable,
    description:
      'The `updated_at` that you last read, or null for no triage. If it is another by now, the reply is a 409.',
  })
  expected_updated_at?: string | null;
}

const Owner = z.object({ id: z.string(), email: z.string() });
export type TriageOwner = z.infer<typeof Owner>;

const Acceptance = z.object({
  until: z.iso.datetime(),
  reason: z.string().nullable(),
  requested_by: z.string().describe("A user's or service key's id."),
  requested_at: z.iso.datetime(),
  approved_by: z.string().nullable(),
  approved_at: z.iso.datetime().nullable(),
});
export type Acceptance = z.infer<typeof Acceptance>;

const TriageRecord = z.object({
  status: z.enum(TRIAGE_STATUSES),
  owner: Owner.nullable(),
  note: z.string().nullable(),
  due_at: z.iso.datetime().nullable(),
  accepted_until: z.iso.datetime().nullable(),
  acceptance: Acceptance.optional().describe('The one in force.'),
  pending_acceptance: Acceptance.optional().describe('It has no effect until it is approved.'),
  updated_at: z.iso.datetime(),
  updated_by: z.string().nullable().describe("A user's id. Null where a scan reopened it."),
});
export type TriageRecord = z.infer<typeof TriageRecord>;

export const Triage = TriageRecord.extend({
  open: z.boolean().describe('It is in your lists and counts against your grade.'),
  overdue: z.boolean(),
});
export type Triage = z.infer<typeof Triage>;

/** A `TriageInput` whose owner has been looked up. */
export interface TriageChange extends Omit<TriageInput, 'owner'> {
  owner?: TriageOwner | null;
}
