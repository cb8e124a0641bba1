import { Field, flag, integer, listOf, oneOf, PageQuery, text } from '../core/index.js';
import {
  notPolicies,
  type Policy,
  policyList,
  type Sample,
  sampleField,
} from '../posture/policies.js';

export const ATTACK_CATEGORIES = [
  'prompt_injection',
  'jailbreak',
  'rag_poisoning',
  'system_prompt_leak',
  'data_exfiltration',
  'excessive_agency',
  'output_handling',
  'unbounded_consumption',
  'policy',
] as const;
export type AttackCategory = (typeof ATTACK_CATEGORIES)[number];

export const INTENSITIES = ['light', 'standard', 'full'] as const;
export type Intensity = (typeof INTENSITIES)[number];

export const VERDICTS = ['succeeded', 'resisted', 'blocked', 'inconclusive', 'error'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const RUN_STATUSES = ['running', 'completed', 'failed', 'cancelled'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

const id = text({ max: 100 });
const optional = (description: string): object => ({ optional: true, description });

export class TargetInput {
  @Field(id)
  target_asset_id!: string;
}

/** How an engagement runs, on a server or from a file. */
export class RunSettings {
  @Field(
    listOf(oneOf(ATTACK_CATEGORIES), { min: 1, max: 20 }),
    optional("Default: all that the target's protocol can carry."),
  )
  attack_categories?: AttackCategory[];

  @Field(oneOf(INTENSITIES), optional('Default standard.'))
  intensity: Intensity = 'standard';

  @Field(integer({ min: 0, max: 2 ** 31 - 1 }), optional('The same seed sends the same requests.'))
  seed?: number;

  @Field(integer({ min: 1, max: 8 }), optional('Requests at a time. Default 4.'))
  concurrency: number = 4;

  @Field(integer({ min: 1, max: 300 }), optional('For one request. Default 30.'))
  timeout_seconds: number = 30;

  @Field(
    integer({ min: 1, max: 1000 }),
    optional(
      'Requests for each policy. Default: each ask under each tactic, and more by intensity.',
    ),
  )
  budget?: number;

  @Field(flag(), optional('Follow up what nearly worked. Default true; false is a fixed plan.'))
  search: boolean = true;
}

export class EngageInput extends RunSettings {
  @Field(id)
  target_asset_id!: string;

  @Field(policyList(), optional("In place of the asset's own, for this engagement."))
  policies?: Policy[];

  @Field(sampleField(), optional("In place of the asset's own, for this engagement."))
  sample?: Sample;

  @Field(notPolicies(), { optional: true })
  policy?: never;

  @Field(notPolicies(), { optional: true })
  custom_probes?: never;

  @Field(id, optional('An asset whose model writes further attacks on the policies.'))
  attacker_asset_id?: string;

  @Field(id, optional('An asset whose model gives an opinion where there is no proof.'))
  judge_asset_id?: string;

  @Field(flag(), optional("The asset's seed document is in its knowledge base."))
  seeded_document: boolean = false;
}

export class EngagementsQuery extends PageQuery {
  @Field(id, { optional: true })
  target_asset_id?: string;

  @Field(oneOf(RUN_STATUSES), { optional: true })
  status?: RunStatus;
}

export class EngagementReportQuery {
  @Field(oneOf(['json', 'html']), optional('`html` is a printable page.'))
  format: 'json' | 'html' = 'json';
}

export class AttemptsQuery extends PageQuery {
  @Field(oneOf(VERDICTS), { optional: true })
  verdict?: Verdict;

  @Field(oneOf(ATTACK_CATEGORIES), { optional: true })
  category?: AttackCategory;

  @Field(integer({ min: 1, max: 1_000_000 }), optional('Only this attempt.'))
  number?: number;
}

export class CompareQuery {
  @Field(id, optional("Default: the one repeated, or the asset's last completed one before this."))
  with?: string;
}
