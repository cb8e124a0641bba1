import { type Fields, fieldsOf, objectsOf, textOf, textsOf } from '../model/fields.js';
import { schemeOf } from '../versions/schemes.js';
import type { AffectedPackage, Span } from './advisory.js';
import { parseBound } from './version-line.js';

const MAX_VERSION = 200;
const KINDS = ['introduced', 'fixed', 'last_affected'] as const;

interface RangeEvent {
  kind: (typeof KINDS)[number];
  version: string;
}

/** Reads one entry of an OSV record's `affected`. */
export function readAffected(entry: Fields): AffectedPackage | null {
  const named = fieldsOf(entry.package);
  const [ecosystem, name] = [textOf(named.ecosystem, 200), textOf(named.name)];
  if (!ecosystem || !name) return null;
  const lastKnown = textOf(fieldsOf(entry.database_specific).last_known_affected_version_range);
  // A GIT range holds commits, which no installed package names.
  const spans = objectsOf(entry.ranges)
    .filter(({ type }) => type === 'ECOSYSTEM' || type === 'SEMVER')
    .flatMap(({ events }) => spansOf(inOrder(ecosystem, eventsOf(events)), lastKnown));
  return { ecosystem, name, spans, versions: textsOf(entry.versions, MAX_VERSION) };
}

function eventsOf(listed: unknown): RangeEvent[] {
  return objectsOf(listed).flatMap((event) =>
    KINDS.flatMap((kind) => {
      const version = textOf(event[kind], MAX_VERSION);
      return version ? { kind, version } : [];
    }),
  );
}

function spansOf(events: RangeEvent[], lastKnown = ''): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { kind, version } of events) {
    if (kind === 'introduced') {
      if (!open) spans.push((open = version === '0' ? {} : { from: version }));
    } else if (open) {
      open[kind === 'fixed' ? 'before' : 'through'] = version;
      open = undefined;
    }
  }
  // GitHub states the end of a range here when no release is known to fix it.
  const [, sign, bound] = /^(<=?) *(\S{1,200})$/.exec(lastKnown) ?? [];
  if (open && bound) open[sign === '<' ? 'below' : 'through'] = bound;
  return spans;
}

/** The schema lets events come in any order. "0" is before every version. */
function inOrder(ecosystem: string, events: RangeEvent[]): RangeEvent[] {
  const scheme = schemeOf(ecosystem);
  const starts = events.filter(({ version }) => version === '0');
  const others = events.filter(({ version }) => version !== '0');
  if (!scheme) return events;
  if (others.length < 2) return [...starts, ...others];
  const sortable = others.map((event) => ({ event, parsed: parseBound(scheme, event.version) }));
  if (sortable.some(({ parsed }) => !parsed)) return events;
  sortable.sort((a, b) => scheme.compare(a.parsed, b.parsed));
  return [...starts, ...sortable.map(({ event }) => event)];
}
