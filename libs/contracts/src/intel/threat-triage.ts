import { z } from 'zod';
import {
  type AccountCaller,
  defineMessage,
  Field,
  IntelPageQuery,
  text,
  timestamp,
} from '../core/index.js';
import {
  OWNER_FILTER,
  Triage,
  type TriageChange,
  type TriageFilter,
  triageFilter,
} from '../core/triage.js';
import { intelReply } from './reply.js';
import type { ThreatListReply } from './threats.js';

export class TriagedThreatsQuery extends IntelPageQuery {
  @Field(triageFilter(), { optional: true, description: 'Default `all`.' })
  triage: TriageFilter = 'all';

  @Field(text({ max: 254 }), OWNER_FILTER)
  owner?: string;
}

export class ClearTriageQuery {
  @Field(timestamp(), {
    optional: true,
    description:
      'The `updated_at` that you last read. If it is another by now, the reply is a 409.',
  })
  expected_updated_at?: string;
}

export const ThreatTriageReply = intelReply(Triage.extend({ threat_id: z.string() }));
export type ThreatTriageReply = z.infer<typeof ThreatTriageReply>;

export interface ThreatRef {
  caller: AccountCaller;
  id: string;
}

export const triageThreat = defineMessage<ThreatRef & { change: TriageChange }, ThreatTriageReply>(
  'intel',
  'triage-threat',
);

export const clearThreatTriage = defineMessage<
  ThreatRef & { query: ClearTriageQuery },
  ThreatTriageReply
>('intel', 'clear-threat-triage');

export const listTriagedThreats = defineMessage<
  { caller: AccountCaller; query: TriagedThreatsQuery },
  ThreatListReply
>('intel', 'triaged-threats', { read: true });
