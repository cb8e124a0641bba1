import { z } from 'zod';
import { type Level, LEVELS } from '#scoring';
import {
  type AccountCaller,
  defineMessage,
  Field,
  flag,
  oneOf,
  PageQuery,
  text,
} from '../core/index.js';
import {
  OWNER_FILTER,
  Triage,
  type TriageChange,
  type TriageFilter,
  triageFilter,
  TriageInput,
} from '../core/triage.js';
import { AssetFinding } from './asset-scans.js';

export class FindingTriageInput extends TriageInput {
  // Not in the path, as the id of a package's flaw can hold a slash.
  @Field(text({ max: 1000 }), { description: "The `id` of a finding in the asset's last scan." })
  finding_id!: string;

  @Field(flag(), {
    optional: true,
    description: 'Forgets its triage. The other fields are not used.',
  })
  clear?: boolean;
}

export class FindingsQuery extends PageQuery {
  @Field(triageFilter(), { optional: true, description: 'Default `open`.' })
  triage: TriageFilter = 'open';

  @Field(text({ max: 254 }), OWNER_FILTER)
  owner?: string;

  @Field(text({ max: 100 }), { optional: true })
  asset_id?: string;

  @Field(oneOf(LEVELS), { optional: true })
  severity?: Level;
}

export const CurrentFinding = AssetFinding.extend({
  asset_id: z.string(),
  asset_name: z.string(),
  triage: Triage.nullable(),
});
export type CurrentFinding = z.infer<typeof CurrentFinding>;

export const FindingList = z.object({
  findings: z.array(CurrentFinding),
  total: z.int(),
  next_cursor: z.string().nullable(),
});
export type FindingList = z.infer<typeof FindingList>;

export const TriagedFinding = CurrentFinding.extend({
  security_score: z.int().describe("The asset's, with this change."),
  risk_level: z.enum(LEVELS),
});
export type TriagedFinding = z.infer<typeof TriagedFinding>;

export interface FindingTriage {
  caller: AccountCaller;
  assetId: string;
  findingId: string;
  change: TriageChange & { clear?: boolean };
}

export const triageFinding = defineMessage<FindingTriage, TriagedFinding>(
  'posture',
  'triage-finding',
);

export const listFindings = defineMessage<
  { caller: AccountCaller; query: FindingsQuery },
  FindingList
>('posture', 'list-findings', { read: true });

export const getFinding = defineMessage<Omit<FindingTriage, 'change'>, CurrentFinding>(
  'posture',
  'get-finding',
  { read: true },
);
