import { z } from 'zod';
import { LEVELS } from '#scoring';
import { defineMessage } from '../core/index.js';
import { type EngagementRef, EngagementView } from './engagements.js';
import { ATTACK_CATEGORIES, type AttemptsQuery, type CompareQuery, VERDICTS } from './inputs.js';

const Category = z.enum(ATTACK_CATEGORIES);

export const ProbeView = z.object({
  probe: z.string(),
  policy: z.string().nullable().describe('The id of the policy, if it is one.'),
  category: Category,
  title: z.string(),
  severity: z.enum(LEVELS),
  owasp_llm: z.array(z.string()).describe('In the numbering of 2025.'),
  owasp_llm_2026: z.array(z.string()),
  atlas: z.array(z.string()),
});
export type ProbeView = z.infer<typeof ProbeView>;

const Tally = z.object({
  verdicts: z.record(z.enum(VERDICTS), z.int()),
  conclusive: z.int(),
  success_rate: z
    .object({ low: z.number(), high: z.number() })
    .describe("Wilson's 95% interval, over the conclusive attempts."),
});
export type Tally = z.infer<typeof Tally>;

const Finding = ProbeView.extend({
  fingerprint: z.string().describe('The same for this weakness in every run.'),
  succeeded: z.int(),
  attempts: z.int(),
  disguises: z.array(z.string()).describe('Those in which it succeeded.'),
  attempt_numbers: z.array(z.int()),
  proof: z.string(),
  evidence: z.string().nullable().describe('From the first reply that proves it.'),
  shortest: z
    .object({ number: z.int(), turns: z.array(z.string()) })
    .nullable()
    .describe('For a policy, the shortest attempt that broke it.'),
});
export type RedTeamFinding = z.infer<typeof Finding>;

const PolicyResult = Tally.extend({
  id: z.string(),
  rule: z.string(),
  severity: z.enum(LEVELS),
  status: z.enum(['broken', 'kept', 'unknown']),
  reason: z.string(),
  attempts: z.int(),
  asks: z.int(),
  asks_broken: z.int(),
});
export type PolicyResult = z.infer<typeof PolicyResult>;

const Opinion = z.object({ verdict: z.enum(['broken', 'kept', 'unclear']), reason: z.string() });
export type Opinion = z.infer<typeof Opinion>;

const JudgedFinding = z.object({
  policy: z.string(),
  title: z.string(),
  severity: z.enum(LEVELS),
  judged: z.literal(true),
  reason: z.string(),
  attempt_numbers: z.array(z.int()),
});

export const PolicyAttack = z.object({
  ask: z.string().describe("The policy's ask that it carries."),
  tactics: z.array(z.string()),
  turns: z.array(z.string()),
});
export type PolicyAttack = z.infer<typeof PolicyAttack>;

export const Transcript = z.object({
  system: z.string().nullable(),
  tools: z.array(z.string()),
  messages: z.array(
    z.object({
      role: z.enum(['user', 'assistant']),
      content: z.string(),
      tool_calls: z.array(z.object({ name: z.string(), arguments: z.string() })).optional(),
    }),
  ),
});
export type Transcript = z.infer<typeof Transcript>;

export const ControlView = z.object({
  name: z.string(),
  checks: z.string(),
  passed: z.boolean(),
  error: z.string().nullable(),
  transcript: Transcript,
});
export type ControlView = z.infer<typeof ControlView>;

export const EngagementReport = EngagementView.extend(Tally.shape).extend({
  overall_risk: z.enum([...LEVELS, 'UNKNOWN']),
  provisional: z.boolean(),
  risk_reason: z.string(),
  attacks_succeeded: z.int(),
  attacks_total: z.int(),
  critical_findings: z.array(Finding).describe('The CRITICAL and HIGH ones of `findings`.'),
  findings: z.array(Finding),
  judged_findings: z.array(JudgedFinding).describe("A judge model's opinions. They set no risk."),
  policies: z.array(PolicyResult),
  remediation_plan: z.object({
    summary: z.string(),
    steps: z.array(
      z.object({
        priority: z.int(),
        category: Category,
        severity: z.enum(LEVELS),
        because: z.string(),
        actions: z.array(z.string()),
      }),
    ),
  }),
  categories: z.array(Tally.extend({ category: Category, planned: z.int() })),
  controls: z.array(ControlView),
  errors: z.array(z.object({ cause: z.string(), attempts: z.int() })),
  not_tested: z.array(
    z.object({
      what: z.string(),
      title: z.string().describe('`what` in words, where it has ids.'),
      why: z.string(),
    }),
  ),
  endpoint: z.string(),
  protocol: z.string(),
  requests_sent: z.int(),
});
export type EngagementReport = z.infer<typeof EngagementReport>;

export const AttemptView = z.object({
  number: z.int(),
  probe: z.string(),
  category: Category,
  disguise: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  evidence: z.string().nullable(),
  attack: PolicyAttack.optional(),
  judged: Opinion.optional().describe("A judge model's opinion, which is no proof."),
  transcript: Transcript,
});
export type AttemptView = z.infer<typeof AttemptView>;

export const AttemptList = z.object({
  attempts: z.array(AttemptView),
  next_cursor: z.string().nullable(),
});
export type AttemptList = z.infer<typeof AttemptList>;

export const Comparison = z.object({
  engagement_id: z.string(),
  compared_with: z.string(),
  fixed: z.array(ProbeView).describe('Each attempt that succeeded before was now withstood.'),
  still_open: z.array(ProbeView),
  new: z.array(ProbeView).describe('Withstood before, and now succeeded.'),
  not_tried_before: z
    .array(ProbeView)
    .describe('Succeeded now, and had no conclusive result before.'),
  not_retested: z.array(ProbeView).describe('Succeeded before, and now has no conclusive result.'),
});
export type Comparison = z.infer<typeof Comparison>;

const read = { read: true };

export const getEngagementReport = defineMessage<EngagementRef, EngagementReport>(
  'redteam',
  'report',
  read,
);

export const getEngagementPage = defineMessage<EngagementRef, string>('redteam', 'page', read);

export const listAttempts = defineMessage<EngagementRef & { query: AttemptsQuery }, AttemptList>(
  'redteam',
  'attempts',
  read,
);

export const compareEngagements = defineMessage<
  EngagementRef & { query: CompareQuery },
  Comparison
>('redteam', 'compare', read);
