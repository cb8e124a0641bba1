import type { VersionSpan } from './claim.js';
import type { AffectedPackage } from './document-bodies.js';
import { schemeOf, type VersionScheme } from './ecosystems.js';

export type Verdict = 'affected' | 'unaffected' | 'unknown';

export function worstOf(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('affected')) return 'affected';
  return verdicts.includes('unknown') ? 'unknown' : 'unaffected';
}

/**
 * Where a version lies among a package's advisories. Versions in one place get the same verdicts.
 */
export interface Place {
  /** Odd at a bound of some range, and even between two. Null where versions have no order. */
  rank: number | null;
  /** Its key, if an advisory lists it. */
  listed: string | null;
}

/**
 * The versions that the advisories of one package name. Each is parsed once, and a version is then
 * placed among them, because parsing it for every comparison takes seconds for a long list.
 */
export class VersionLine {
  private readonly scheme?: VersionScheme;
  /** Readable, in order. */
  private readonly bounds: string[] = [];
  private readonly ranks = new Map<string, number | null>();

  private readonly listed = new Map<AffectedPackage, Set<string | null>>();
  private readonly allListed = new Set<string | null>();

  constructor(ecosystem: string) {
    this.scheme = schemeOf(ecosystem);
  }

  /** Indexes the advisories. It yields after each small step, so that the caller can pause. */
  *learn(affected: AffectedPackage[]): Generator<void> {
    const spans = affected.flatMap((one) => one.spans);
    const bounds = new Set(
      spans.flatMap(({ from, before, through }) =>
        [from, before, through].filter((one) => one !== undefined),
      ),
    );
    for (const bound of bounds) yield this.insert(bound);
    for (const bound of bounds) yield void this.ranks.set(bound, this.rankOf(bound));
    for (const one of affected) {
      const listed = new Set<string | null>();
      this.listed.set(one, listed);
      for (const version of one.versions) {
        const key = this.keyOf(version);
        this.allListed.add(key);
        yield void listed.add(key);
      }
    }
  }

  placeOf(version: string): Place {
    const key = this.allListed.size > 0 ? this.keyOf(version) : null;
    return { rank: this.rankOf(version), listed: this.allListed.has(key) ? key : null };
  }

  verdictOn(affected: AffectedPackage, { rank, listed }: Place): Verdict {
    const { spans, versions } = affected;
    if (listed !== null && this.listed.get(affected)?.has(listed)) return 'affected';
    if (rank === null && this.scheme) return 'unknown';
    if (rank === null) {
      if (spans.some(({ from, before, through }) => !from && !before && !through))
        return 'affected';
      return versions.length > 0 ? 'unaffected' : 'unknown';
    }
    if (spans.length + versions.length === 0) return 'unknown';
    return worstOf(spans.map((span) => this.within(span, rank)));
  }

  /** The releases that fix it, without those of older branches, the nearest first. */
  fixesAfter(affected: AffectedPackage[], { rank }: Place): string[] {
    const fixes = [
      ...new Set(affected.flatMap(({ spans }) => spans.flatMap(({ before }) => before ?? []))),
    ];
    if (rank === null) return fixes;
    return fixes
      .map((fix) => this.ranks.get(fix) ?? -1)
      .filter((fix) => fix > rank)
      .sort((a, b) => a - b)
      .map((fix) => this.bounds[(fix - 1) / 2] as string);
  }

  private within({ from, before, through }: VersionSpan, rank: number): Verdict {
    const holds = (bound: string | undefined, test: (order: number) => boolean): boolean | null => {
      if (bound === undefined) return true;
      const other = this.ranks.get(bound) ?? null;
      return other === null ? null : test(rank - other);
    };
    const checks = [
      holds(from, (order) => order >= 0),
      holds(before, (order) => order < 0),
      holds(through, (order) => order <= 0),
    ];
    if (checks.includes(false)) return 'unaffected';
    return checks.includes(null) ? 'unknown' : 'affected';
  }

  private insert(bound: string): void {
    const [rank, readable] = [this.rankOf(bound), this.scheme?.read(bound)];
    if (readable && rank !== null && rank % 2 === 0) this.bounds.splice(rank / 2, 0, readable);
  }

  private rankOf(version: string): number | null {
    const readable = this.scheme?.read(version);
    if (!this.scheme || !readable) return null;
    let [low, high] = [0, this.bounds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const order = this.scheme.compare(readable, this.bounds[middle] as string);
      if (order === 0) return 2 * middle + 1;
      if (order < 0) high = middle;
      else low = middle + 1;
    }
    return 2 * low;
  }

  private keyOf(version: string): string | null {
    if (!this.scheme)
      return version
        .trim()
        .toLowerCase()
        .replace(/^v|(\.0)+$/g, '');
    const readable = this.scheme.read(version);
    return readable && this.scheme.key(readable);
  }
}

/** Those of the versions that the package's ranges do not already cover. */
export function beyondRanges(affected: AffectedPackage): string[] {
  const [line, ranges] = [new VersionLine(affected.ecosystem), { ...affected, versions: [] }];
  Array.from(line.learn([ranges]));
  return affected.versions.filter(
    (version) => line.verdictOn(ranges, line.placeOf(version)) !== 'affected',
  );
}

/** A range such as `^1.2` or `>=3`, a tag or a variable is not a version. */
export function isReadableVersion(ecosystem: string, version: string): boolean {
  const scheme = schemeOf(ecosystem);
  if (scheme) return scheme.read(version) !== null;
  return /^v?\d[\w.+~:-]*$/.test(version.trim()) && !/\.[x+]$/i.test(version.trim());
}
