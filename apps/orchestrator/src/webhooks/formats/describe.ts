// An event in plain words, for chat messages and the list of deliveries.
import { type AlertReason, type AlertThreat, defang, shorten, type WebhookEvent } from '#contracts';

export interface Description {
  title: string;
  lines: string[];
}

/** With these, a message is within Slack's limits for a header and a section, and Teams' 28 KB. */
const MAX_TITLE = 150;
const MAX_LINE = 300;
const ITEMS_SHOWN = 10;

const REASONS: Record<AlertReason, string> = {
  added_to_kev: 'added to CISA KEV',
  ransomware_use: 'used by ransomware',
  exploited: 'reported as exploited',
  exploit_published: 'a working exploit is public',
  epss_jump: 'its EPSS score jumped',
  level_raised: 'its level rose',
  new_match: 'newly matches',
  new_advisory: 'a new advisory',
  advisory_changed: 'the affected versions changed',
};

export function describeEvent(event: WebhookEvent): Description {
  const { title, lines } = inWords(event);
  return {
    title: oneLine(title, MAX_TITLE),
    lines: lines.map((line) => oneLine(line, MAX_LINE)).filter(Boolean),
  };
}

function inWords({ type, data }: WebhookEvent): Description {
  switch (type) {
    case 'threat.escalated':
      return {
        title: `${data.threat.id}: ${why(data.reasons)}`,
        lines: [...threatLines(data.threat), `Source: ${data.source.name}`],
      };
    case 'watchlist.hit':
      return {
        title: `${data.threat.id} hits the watchlist ${data.watchlist.name}`,
        lines: [
          ...threatLines(data.threat),
          `Why: ${why(data.reasons)}`,
          `Source: ${data.source.name}`,
        ],
      };
    case 'asset.component_hit': {
      const { id, title, severity, component, fixed_version: fix } = data.vulnerability;
      return {
        title: `${id} affects ${data.asset.name}`,
        lines: [
          title,
          `${component.name} ${component.version ?? ''}, severity ${severity ?? 'unknown'}`,
          fix ? `Fixed in ${fix}` : 'No fixed version is known',
          `Why: ${why(data.reasons)}`,
        ],
      };
    }
    case 'asset.tools_changed':
      return {
        title: `${data.asset.name} has ${counted(data.count, 'unapproved change')} to its tools`,
        lines: firstOf(
          data.changes.map(({ name, change, diff }) => `${name}, ${change}: ${diff.at(-1) ?? ''}`),
          data.count,
        ),
      };
    case 'indicators.added':
      return {
        title: `${counted(data.count, 'new indicator')} from ${data.source.name}`,
        lines: firstOf(
          data.indicators.map((one) => `${one.type} ${defang(one.value)}`),
          data.count,
        ),
      };
    case 'ransomware.activity': {
      const victims = data.victims.map(({ discovered, sector, country }) =>
        [discovered.slice(0, 10), sector, country].filter(Boolean).join(', '),
      );
      return {
        title: `${data.group.name} claims ${counted(data.count, 'new victim')}`,
        lines: [...firstOf(victims, data.count), `Source: ${data.source.name}`],
      };
    }
    case 'engagement.ended':
      return {
        title: `Engagement ${data.status}: risk ${data.overall_risk}`,
        lines: [
          `${data.succeeded} of ${counted(data.conclusive, 'conclusive attempt')} succeeded`,
          `Engagement ${data.engagement_id} on asset ${data.asset_id}`,
        ],
      };
    case 'run.ended':
      return {
        title: `Pipeline run ${data.status}`,
        lines: [`Job ${data.job_id}`, data.failed_phase ? `It failed in ${data.failed_phase}` : ''],
      };
    case 'webhook.test':
      return { title: 'Test message', lines: [`The webhook ${data.webhook.name} works.`] };
  }
}

function why(reasons: AlertReason[]): string {
  return reasons.map((reason) => REASONS[reason]).join(', ');
}

function threatLines({
  title,
  threat_level,
  priority_score,
  vendor,
  product,
}: AlertThreat): string[] {
  return [title, `${threat_level}, priority ${priority_score}`, `${vendor ?? ''} ${product ?? ''}`];
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function firstOf(lines: string[], count: number): string[] {
  const more = count > ITEMS_SHOWN ? [`and ${count - ITEMS_SHOWN} more`] : [];
  return [...lines.slice(0, ITEMS_SHOWN), ...more];
}

/** Removes line breaks and direction overrides from a feed's text, and defangs its links. */
function oneLine(text: string, max: number): string {
  const flat = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').replaceAll('://', '[://]');
  return shorten(flat.trim(), max);
}
