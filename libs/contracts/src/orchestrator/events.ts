// What receivers are sent. Fields may be added to these, and none removed.
import { z } from 'zod';
import { LEVELS } from '#scoring';
import { Indicator } from '../intel/indicators.js';
import { ComponentVulnerability } from '../posture/asset-scans.js';
import { DefinitionChange } from '../posture/definitions.js';
import { RUN_STATUSES } from '../redteam/inputs.js';

export const EVENT_TYPES = [
  'threat.escalated',
  'watchlist.hit',
  'asset.component_hit',
  'indicators.added',
  'ransomware.activity',
  'engagement.ended',
  'run.ended',
  'asset.tools_changed',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export const ESCALATIONS = [
  'added_to_kev',
  'ransomware_use',
  'exploited',
  'exploit_published',
  'epss_jump',
  'level_raised',
] as const;
export type Escalation = (typeof ESCALATIONS)[number];

export const ALERT_REASONS = [
  ...ESCALATIONS,
  'new_match',
  'new_advisory',
  'advisory_changed',
] as const;
export type AlertReason = (typeof ALERT_REASONS)[number];

const level = z.enum(LEVELS);
const reasons = z.array(z.enum(ALERT_REASONS));
const Named = z.object({ id: z.string(), name: z.string() });

export const AlertThreat = z.object({
  id: z.string(),
  title: z.string(),
  threat_level: level,
  priority_score: z.number(),
  cisa_kev: z.boolean(),
  known_ransomware_use: z.boolean(),
  vendor: z.string().nullable(),
  product: z.string().nullable(),
});
export type AlertThreat = z.infer<typeof AlertThreat>;

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  data: Shape,
): z.ZodObject<{
  type: z.ZodLiteral<Type>;
  timestamp: z.ZodISODateTime;
  data: z.ZodObject<Shape>;
}> {
  return z.object({
    type: z.literal(type),
    timestamp: z.iso.datetime().describe('When the change was stored.'),
    data: z.object(data),
  });
}

export const WebhookEvent = z.discriminatedUnion('type', [
  event('threat.escalated', {
    threat: AlertThreat,
    reasons,
    previous_level: level.nullable().describe('Null for a CVE that was not known before.'),
    source: Named,
  }),
  event('watchlist.hit', { watchlist: Named, threat: AlertThreat, reasons, source: Named }),
  event('asset.component_hit', {
    asset: Named,
    vulnerability: ComponentVulnerability.extend({
      title: z.string(),
      severity: level.nullable(),
      url: z.string(),
    }),
    reasons,
  }),
  event('indicators.added', {
    source: Named,
    count: z.int(),
    indicators: z.array(
      Indicator.pick({
        id: true,
        type: true,
        value: true,
        confidence: true,
        tlp: true,
        expires_at: true,
        links: true,
      }),
    ),
  }),
  event('ransomware.activity', {
    group: Named.extend({ aliases: z.array(z.string()) }),
    source: Named,
    count: z.int(),
    victims: z.array(
      z.object({
        discovered: z.iso.datetime(),
        sector: z.string().nullable(),
        country: z.string().nullable(),
      }),
    ),
  }),
  event('engagement.ended', {
    engagement_id: z.string(),
    asset_id: z.string(),
    status: z.enum(RUN_STATUSES),
    overall_risk: z.enum([...LEVELS, 'UNKNOWN']),
    conclusive: z.int(),
    succeeded: z.int(),
  }),
  event('run.ended', {
    job_id: z.string(),
    status: z.enum(RUN_STATUSES),
    failed_phase: z.string().nullable(),
  }),
  event('asset.tools_changed', {
    asset: Named,
    count: z.int(),
    changes: z.array(DefinitionChange).describe('The first ten since the last approval.'),
  }),
  event('webhook.test', { webhook: Named }),
]);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

export type EventOf<Type extends WebhookEvent['type']> = Extract<WebhookEvent, { type: Type }>;
