import { z } from 'zod';
import { INDICATOR_TYPES, IndicatorLink, utcDay } from '#contracts';
import { CLAIM_LIMITS, storable, Time } from './claim.js';
import { AnySource } from './source-catalogue.js';
import { type Marking, markingIn, MARKINGS, strictest } from './tlp.js';
import { MAX_VALUE_LENGTH } from './observable.js';

const name = storable(CLAIM_LIMITS.name);

export const SIGHTING_LIMITS = { tags: 20, links: 60, ports: 20 };

/** What a record says of a value. What it does not say is left out. */
export const Report = z.object({
  firstSeen: Time.optional(),
  lastSeen: Time.optional(),
  /** When the record was last edited, where that is not when the value was last seen. */
  modified: Time.optional(),
  validUntil: Time.optional(),
  confidence: z.int().min(0).max(100).optional(),
  /** The source lists it, and says not to act on it. */
  inert: z.enum(['not for detection', 'revoked']).optional(),
  tlp: z.enum(MARKINGS).optional(),
  title: name.optional(),
  reference: storable(CLAIM_LIMITS.url).optional(),
  ports: z.array(z.int()).max(SIGHTING_LIMITS.ports).optional(),
  tags: z.array(name).max(SIGHTING_LIMITS.tags).optional(),
  links: z.array(IndicatorLink.extend({ name })).max(SIGHTING_LIMITS.links).optional(),
});
export type Report = z.infer<typeof Report>;

const IndicatorRecord = Report.extend({
  type: z.enum(INDICATOR_TYPES),
  value: storable(MAX_VALUE_LENGTH).regex(/^[^\r\n]+$/),
});
export type IndicatorRecord = z.infer<typeof IndicatorRecord>;

export const IndicatorBatch = z.object({
  kind: z.literal('indicators'),
  source: AnySource,
  /** The marking of their whole file. */
  tlp: z.enum(MARKINGS).optional(),
  records: z.array(IndicatorRecord),
});
export type IndicatorBatch = z.infer<typeof IndicatorBatch>;

/** All that one source has said of a value. */
export type Sighting = Report & { source: string; firstSeen: string; lastSeen: string };

/** A record with no date counts as seen now, but only once a day, so a repeat changes nothing. */
export function toSighting(source: string, report: Report, before: Sighting | undefined): Sighting {
  const now = new Date().toISOString();
  const seenToday = before && utcDay(before.lastSeen) === utcDay(now) ? before.lastSeen : now;
  // A date in the future is a mistake, and would keep the value alive for too long.
  const given = [report.firstSeen, report.lastSeen].flatMap((time) =>
    time === undefined ? [] : time > now ? seenToday : time,
  );
  const [firstSeen = seenToday, lastSeen = firstSeen] = given.sort();
  return { ...report, source, firstSeen, lastSeen };
}

/** Joins two reports of one source. Their order cannot matter, and neither can a repeat. */
export function joinSightings(a: Sighting, b: Sighting): Sighting {
  const edited = ({ modified, lastSeen }: Sighting): string => modified ?? lastSeen;
  const isTie = edited(a) === edited(b);
  const newer = edited(a) > edited(b) ? a : b;
  const latest = <Value extends string | number>(
    pick: (one: Sighting) => Value | undefined,
  ): Value | undefined => (isTie ? highest([pick(a), pick(b)]) : pick(newer));
  return {
    source: a.source,
    firstSeen: a.firstSeen < b.firstSeen ? a.firstSeen : b.firstSeen,
    lastSeen: highest([a.lastSeen, b.lastSeen]) as string,
    modified: highest([a.modified, b.modified]),
    validUntil: latest(({ validUntil }) => validUntil),
    confidence: latest(({ confidence }) => confidence),
    // One event may list a value twice, once as context and once for detection.
    inert: isTie && !(a.inert && b.inert) ? undefined : latest(({ inert }) => inert),
    // A later row with no marking does not lift that of an earlier one.
    tlp: strictest([a, b].map(markingOf)),
    title: latest(({ title }) => title),
    reference: latest(({ reference }) => reference),
    ports: union(a.ports, b.ports, SIGHTING_LIMITS.ports),
    tags: union(a.tags, b.tags, SIGHTING_LIMITS.tags),
    links: union(a.links, b.links, SIGHTING_LIMITS.links),
  };
}

/** Any source may state it in a tag or a title. */
export function markingOf({ tlp, tags = [], title }: Report): Marking | undefined {
  return strictest([tlp, markingIn([...tags, title])]);
}

export function highest<Value extends string | number>(
  values: (Value | undefined)[],
): Value | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? known.reduce((a, b) => (a > b ? a : b)) : undefined;
}

function union<Value>(a: Value[] = [], b: Value[] = [], max: number): Value[] | undefined {
  if (a.length + b.length === 0) return undefined;
  const byText = new Map([...a, ...b].map((value) => [JSON.stringify(value), value]));
  const kept = [...byText.keys()].sort().slice(0, max);
  return kept.map((text) => byText.get(text) as Value);
}
