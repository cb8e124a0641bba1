import { type Level, LEVELS } from '#scoring';
import {
  Field,
  type FieldType,
  flag,
  integer,
  listOf,
  nested,
  oneOf,
  text,
} from '../core/index.js';
import { webUrl } from '../core/web-url.js';
import { INDICATOR_TYPES, type IndicatorType } from '../intel/indicators.js';
import { ALERT_REASONS, type AlertReason, EVENT_TYPES, type EventType } from './events.js';

export const WEBHOOK_FORMATS = ['json', 'slack', 'teams'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

const anyOf = (item: FieldType): FieldType => listOf(item, { min: 1, max: 100 });
const names = anyOf(text({ max: 200 }));
const optional = (description: string): object => ({ optional: true, description });

/** Each narrows the events that it names, and lets the others pass. */
export class WebhookFilters {
  @Field(oneOf(LEVELS), optional('Threats, hits and engagements. An unknown level passes.'))
  min_level?: Level;

  @Field(flag(), optional('Threats and hits.'))
  kev_only?: boolean;

  @Field(anyOf(oneOf(ALERT_REASONS)), optional('Threats and hits.'))
  reasons?: AlertReason[];

  @Field(names, optional('Watchlist hits.'))
  watchlist_ids?: string[];

  @Field(names, optional('Component hits and engagements.'))
  asset_ids?: string[];

  @Field(anyOf(oneOf(INDICATOR_TYPES)), optional('Indicators.'))
  indicator_types?: IndicatorType[];

  @Field(integer({ min: 0, max: 100 }), optional('Indicators. Drops those with none stated.'))
  min_confidence?: number;

  @Field(names, optional('Ransomware activity, by any name of a group.'))
  groups?: string[];

  @Field(names, optional("Ransomware activity, by part of a sector's name."))
  sectors?: string[];

  @Field(names, optional('Ransomware activity, by country as the tracker gives it, such as DE.'))
  countries?: string[];
}

class WebhookSettings {
  @Field(text({ max: 100 }), { optional: true })
  name?: string;

  @Field(anyOf(oneOf(EVENT_TYPES)), optional('A new webhook has all of them by default.'))
  events?: EventType[];

  @Field(oneOf(WEBHOOK_FORMATS), optional('A new webhook has `json` by default.'))
  format?: WebhookFormat;

  @Field(nested(WebhookFilters), optional('Replaces all filters.'))
  filters?: WebhookFilters;

  @Field(flag(), optional('False also cancels the deliveries that are pending.'))
  enabled?: boolean;
}

const URL_TERMS = 'https, unless BARTIZAN_WEBHOOK_ALLOW lists the host. Only its origin is shown.';

export class NewWebhookInput extends WebhookSettings {
  @Field(webUrl(), { description: URL_TERMS })
  url!: string;
}

export class WebhookChanges extends WebhookSettings {
  @Field(webUrl(), optional(URL_TERMS))
  url?: string;
}

export class SecretRotationInput {
  @Field(
    integer({ min: 0, max: 7 * 86_400 }),
    optional('How long the old secret signs too. Default 86,400.'),
  )
  overlap_seconds: number = 86_400;
}
