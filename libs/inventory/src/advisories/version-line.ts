import type { Bound } from '../versions/pip-range.js';
import type { VersionScheme } from '../versions/scheme.js';
import { schemeOf } from '../versions/schemes.js';
import type { AffectedPackage, Span } from './advisory.js';

export type Verdict = 'affected' | 'unaffected' | 'unknown';

export function worstOf(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('affected')) return 'affected';
  return verdicts.includes('unknown') ? 'unknown' : 'unaffected';
}

/**
 * Where a version lies on the line: odd at a version that an advisory names, and even between two.
 * In an ecosystem with no order, it is the version's text.
 */
export type Place = number | string;

/** Advisories sometimes shorten a bound to `2` or `2.1`, which SemVer does not allow. */
export function parseBound(scheme: VersionScheme, bound: string): unknown {
  return (
    (/^\d+(\.\d+)?$/.test(bound) && scheme.parse(`${bound}.0.0`.split('.', 3).join('.'))) ||
    scheme.parse(bound)
  );
}

/** The versions that one package's advisories name, each parsed once and put in order. */
export class VersionLine {
  private readonly scheme?: VersionScheme;
  private readonly sorted: unknown[] = [];
  private readonly ranks = new Map<string, number>();
  private readonly listed = new Map<AffectedPackage, Set<Place | undefined>>();

  constructor(ecosystem: string, affected: AffectedPackage[]) {
    this.scheme = schemeOf(ecosystem);
    const named = new Set<string>();
    for (const { spans, versions } of affected) {
      for (const span of spans)
        for (const bound of Object.values(span) as string[]) named.add(bound);
      for (const version of versions) named.add(version);
    }
    if (this.scheme) this.sort(this.scheme, named);
    for (const one of affected) {
      const places = one.versions.map((text) => (this.scheme ? this.rankOf(text) : plain(text)));
      this.listed.set(one, new Set(places));
    }
  }

  /** Of a version that an advisory names. Undefined if it cannot be read. */
  rankOf(named: string): number | undefined {
    return this.ranks.get(named);
  }

  /** Null for what is no exact version. */
  placeOf(version: string): Place | null {
    if (!this.scheme) return /^v?\d[\w.+~:-]*(?<!\.[x+])$/i.test(version) ? plain(version) : null;
    const parsed = this.scheme.parse(version);
    if (!parsed) return null;
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const order = this.scheme.compare(parsed, this.sorted[middle]);
      if (order === 0) return 2 * middle + 1;
      if (order < 0) high = middle;
      else low = middle + 1;
    }
    return 2 * low;
  }

  /** Every place within the bounds. One that cannot be read bounds nothing. */
  placesWithin(bounds: Bound[]): number[] {
    const isWithin = bounds.map(({ side, version, isInclusive }) => {
      const at = this.placeOf(version);
      if (typeof at !== 'number') return () => true;
      // An even place is a stretch of versions, of which some are on each side of the bound.
      const margin = isInclusive ? 0 : at % 2;
      return (place: number) => (side === 'lower' ? place - at : at - place) >= margin;
    });
    const places = Array.from({ length: 2 * this.sorted.length + 1 }, (_, place) => place);
    return places.filter((place) => isWithin.every((test) => test(place)));
  }

  verdictOn(affected: AffectedPackage, place: Place): Verdict {
    const { spans, versions } = affected;
    if (this.listed.get(affected)?.has(place)) return 'affected';
    if (spans.length === 0) return versions.length > 0 ? 'unaffected' : 'unknown';
    if (typeof place === 'number') return worstOf(spans.map((span) => this.within(span, place)));
    if (spans.some((span) => Object.keys(span).length === 0)) return 'affected';
    return versions.length > 0 ? 'unaffected' : 'unknown';
  }

  private within({ from, before, through, below }: Span, rank: number): Verdict {
    const distance = (bound: string | undefined, whenOpen: number): number =>
      bound === undefined ? whenOpen : rank - (this.rankOf(bound) ?? NaN);
    const [start, end, last] = [
      distance(from, 1),
      distance(before ?? below, -1),
      distance(through, -1),
    ];
    if (start < 0 || end >= 0 || last > 0) return 'unaffected';
    return Number.isNaN(start + end + last) ? 'unknown' : 'affected';
  }

  private sort(scheme: VersionScheme, named: Set<string>): void {
    const versions = [...named]
      .map((text) => ({ text, parsed: parseBound(scheme, text) }))
      .filter(({ parsed }) => parsed)
      .sort((a, b) => scheme.compare(a.parsed, b.parsed));
    for (const { text, parsed } of versions) {
      const last = this.sorted.at(-1);
      if (!last || scheme.compare(last, parsed) !== 0) this.sorted.push(parsed);
      this.ranks.set(text, 2 * this.sorted.length - 1);
    }
  }
}

function plain(version: string): string {
  return version.toLowerCase().replace(/^v|(\.0)+$/g, '');
}

/** Most of a long list of versions repeats what the ranges say, and need not be stored. */
export function withoutRepeatedVersions(affected: AffectedPackage): AffectedPackage {
  if (affected.versions.length === 0 || affected.spans.length === 0) return affected;
  const ranges = { ...affected, versions: [] };
  const line = new VersionLine(affected.ecosystem, [ranges]);
  const versions = affected.versions.filter((version) => {
    const place = line.placeOf(version);
    return place === null || line.verdictOn(ranges, place) !== 'affected';
  });
  return { ...affected, versions };
}
