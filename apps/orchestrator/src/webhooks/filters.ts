import type { AlertReason, EventOf, WebhookEvent, WebhookFilters } from '#contracts';
import { isAtLeast, type Level } from '#scoring';

/** The event as a webhook with these filters gets it, or null if it gets none of it. */
export function filtered(event: WebhookEvent, filters: WebhookFilters): WebhookEvent | null {
  if (event.type === 'indicators.added') return someIndicators(event, filters);
  if (event.type === 'ransomware.activity') return someVictims(event, filters);
  return passes(factsOf(event), filters) ? event : null;
}

/** What an event does not have is left out, and passes its filter. */
interface Facts {
  level?: Level;
  kev?: boolean;
  reasons?: AlertReason[];
  watchlistId?: string;
  assetId?: string;
}

function factsOf({ type, data }: WebhookEvent): Facts {
  switch (type) {
    case 'threat.escalated':
    case 'watchlist.hit': {
      const { threat_level: level, cisa_kev: kev } = data.threat;
      const watchlistId = type === 'watchlist.hit' ? data.watchlist.id : undefined;
      return { level, kev, reasons: data.reasons, watchlistId };
    }
    case 'asset.component_hit': {
      const { severity, cisa_kev: kev } = data.vulnerability;
      return { level: severity ?? undefined, kev, reasons: data.reasons, assetId: data.asset.id };
    }
    case 'asset.tools_changed':
      return { level: 'HIGH', assetId: data.asset.id };
    case 'engagement.ended':
      return {
        level: data.overall_risk === 'UNKNOWN' ? undefined : data.overall_risk,
        assetId: data.asset_id,
      };
    default:
      return {};
  }
}

function isAmong<Value>(value: Value | undefined, wanted: Value[] | undefined): boolean {
  return value === undefined || wanted === undefined || wanted.includes(value);
}

function passes(facts: Facts, filters: WebhookFilters): boolean {
  if (facts.level && filters.min_level && !isAtLeast(facts.level, filters.min_level)) return false;
  if (filters.kev_only && facts.kev === false) return false;
  if (facts.reasons?.every((reason) => !isAmong(reason, filters.reasons))) return false;
  return (
    isAmong(facts.watchlistId, filters.watchlist_ids) && isAmong(facts.assetId, filters.asset_ids)
  );
}

function someIndicators(
  event: EventOf<'indicators.added'>,
  { indicator_types: types, min_confidence: floor = 0 }: WebhookFilters,
): WebhookEvent | null {
  const indicators = event.data.indicators.filter(
    ({ type, confidence }) => isAmong(type, types) && (confidence ?? 0) >= floor,
  );
  if (indicators.length === 0) return null;
  return { ...event, data: { ...event.data, count: indicators.length, indicators } };
}

/** "Black Basta" is "blackbasta". */
function plain(name: string | null): string {
  return (name ?? '').toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function someVictims(
  event: EventOf<'ransomware.activity'>,
  { groups, sectors, countries }: WebhookFilters,
): WebhookEvent | null {
  const { name, aliases } = event.data.group;
  if (![name, ...aliases].some((one) => isAmong(plain(one), groups?.map(plain)))) return null;
  const victims = event.data.victims.filter(
    ({ sector, country }) =>
      isAmong(plain(country), countries?.map(plain)) &&
      (sectors?.some((wanted) => plain(sector).includes(plain(wanted))) ?? true),
  );
  if (victims.length === 0) return null;
  return { ...event, data: { ...event.data, count: victims.length, victims } };
}
