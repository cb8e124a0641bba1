import type { Level } from '#scoring';
import { boundsOf } from '../versions/pip-range.js';
import { releaseOf } from '../versions/pre-releases.js';
import { schemeOf } from '../versions/schemes.js';
import type { Advisory, AdvisoryRecord } from './advisory.js';
import { type Flaw, flawsOf } from './flaws.js';
import { isMalware } from './malware.js';
import { type Place, type Verdict, VersionLine, worstOf } from './version-line.js';

/** With `unreadable_range`, some advisory could not be decided, and the others are still listed. */
export type UncheckedReason =
  'no_advisories_for_ecosystem' | 'no_version' | 'unreadable_version' | 'unreadable_range';

/** A flaw that affects a version. */
export interface Hit extends Pick<Advisory, 'title' | 'published' | 'cvss'> {
  /** The CVE's id, or an advisory's where it has none. */
  id: string;
  /** The advisory that describes it. */
  advisory: string;
  aliases: string[];
  related: string[];
  severity?: Level;
  malware: boolean;
  /** The nearest first, without those of older branches. */
  fixed: string[];
}

/** The lowest version that fixes the most. */
export interface UpgradeTarget {
  to: string;
  /** The ids of the flaws that it leaves, and of those that only it has. */
  remaining: string[];
  introduces: string[];
}

export interface Match {
  reason: UncheckedReason | null;
  /** How many advisories the package has, in any version. */
  known: number;
  hits: Hit[];
  /** The flaws that could not be decided. */
  undecided: Hit[];
  upgrade: UpgradeTarget | null;
}

export const NO_ADVISORIES: Match = {
  reason: 'no_advisories_for_ecosystem',
  known: 0,
  hits: [],
  undecided: [],
  upgrade: null,
};

interface Fix {
  version: string;
  rank: number;
}

const idsOf = (flaws: Flaw[]): string[] => flaws.map(({ id }) => id);

/** Matches versions of one package. Those that its advisories cannot tell apart share one match. */
export class PackageMatcher {
  private readonly flaws: Flaw[];
  private readonly line: VersionLine;
  private readonly matches = new Map<string, Match>();
  private readonly affecting = new Map<Place, Set<Flaw>>();

  constructor(
    private readonly ecosystem: string,
    key: string,
    private readonly records: AdvisoryRecord[],
  ) {
    this.flaws = flawsOf(key, records);
    const entries = this.flaws.flatMap(({ advisories }) =>
      advisories.flatMap((one) => one.entries),
    );
    this.line = new VersionLine(ecosystem, entries);
  }

  match(version: string | null): Match {
    const given = version?.trim();
    const end = given && schemeOf(this.ecosystem)?.endOfBranch?.(given);
    if (end) return { ...this.match(end), reason: 'unreadable_version' };
    const place = given ? this.line.placeOf(given) : null;
    const reason = given ? 'unreadable_version' : 'no_version';
    const isStable = !given || releaseOf(this.ecosystem, given) === given;
    const key = `${place ?? reason} ${isStable}`;
    const match = this.matches.get(key) ?? this.judge(place, reason, isStable);
    this.matches.set(key, match);
    return match;
  }

  /** The ids of the flaws that some version in one of pip's ranges may have. */
  flawsWithin(range: string): string[] {
    const places = this.line.placesWithin(boundsOf(range));
    const mayAffect = (flaw: Flaw): boolean =>
      places.some((place) => this.verdictOn(flaw, place) !== 'unaffected');
    return idsOf(this.flaws.filter(mayAffect));
  }

  private judge(place: Place | null, reason: UncheckedReason, isStable: boolean): Match {
    const known = this.records.length;
    const undecided = this.flaws
      .filter((flaw) => place === null || this.verdictOn(flaw, place) === 'unknown')
      .map((flaw) => hitOf(flaw, []));
    if (place === null) return { ...NO_ADVISORIES, reason, known, undecided };
    const flaws = [...this.flawsAt(place)];
    return {
      reason: undecided.length > 0 ? 'unreadable_range' : null,
      known,
      hits: flaws.map((flaw) => hitOf(flaw, this.fixesOf(flaw, place, isStable))),
      undecided,
      upgrade: flaws.length > 0 ? this.bestUpgrade(flaws, place, isStable) : null,
    };
  }

  private verdictOn({ advisories }: Flaw, place: Place): Verdict {
    return worstOf(
      advisories.flatMap(({ entries }) => entries.map((one) => this.line.verdictOn(one, place))),
    );
  }

  private flawsAt(place: Place): Set<Flaw> {
    const flaws =
      this.affecting.get(place) ??
      new Set(this.flaws.filter((flaw) => this.verdictOn(flaw, place) === 'affected'));
    this.affecting.set(place, flaws);
    return flaws;
  }

  /** The releases after this place that fix any of the flaws, in order. A stable version gets stable ones. */
  private fixesAfter(flaws: Flaw[], place: Place, isStable: boolean): Fix[] {
    const entries = flaws.flatMap(({ advisories }) => advisories.flatMap((one) => one.entries));
    const versions = entries.flatMap(({ spans }) => spans.flatMap(({ before }) => before ?? []));
    const byRank = new Map(versions.map((version) => [this.line.rankOf(version) ?? -1, version]));
    const fixes = [...byRank].map(([rank, version]) => ({ rank, version }));
    const later = fixes.filter(({ rank }) => rank > Number(place));
    const named = isStable ? later.map((fix) => this.asRelease(fix)) : later;
    return [...new Map(named.map((fix) => [fix.rank, fix])).values()].sort(
      (a, b) => a.rank - b.rank,
    );
  }

  private asRelease(fix: Fix): Fix {
    const version = releaseOf(this.ecosystem, fix.version);
    return version === fix.version ? fix : { version, rank: Number(this.line.placeOf(version)) };
  }

  /** Where databases disagree, a release that all of them call fixed is preferred. */
  private fixesOf(flaw: Flaw, place: Place, isStable: boolean): string[] {
    const fixes = this.fixesAfter([flaw], place, isStable);
    const agreed = fixes.filter(({ rank }) => this.verdictOn(flaw, rank) !== 'affected');
    return (agreed.length > 0 ? agreed : fixes).map(({ version }) => version);
  }

  private bestUpgrade(present: Flaw[], place: Place, isStable: boolean): UpgradeTarget | null {
    const now = this.flawsAt(place);
    const targets = this.fixesAfter(this.flaws, place, isStable).flatMap(({ version, rank }) => {
      const then = [...this.flawsAt(rank)];
      const added = then.filter((flaw) => !now.has(flaw));
      if (added.some(({ advisories }) => advisories.some(isMalware))) return [];
      const remaining = idsOf(then.filter((flaw) => now.has(flaw)));
      return remaining.length < present.length
        ? { to: version, remaining, introduces: idsOf(added) }
        : [];
    });
    const best = targets.sort(
      (a, b) =>
        a.remaining.length - b.remaining.length || a.introduces.length - b.introduces.length,
    );
    return best[0] ?? null;
  }
}

function hitOf({ id, advisories }: Flaw, fixed: string[]): Hit {
  const [{ id: advisory, body }] = advisories;
  const others = (ids: string[]): string[] => [...new Set(ids)].filter((one) => one !== id);
  const malware = advisories.some(isMalware);
  return {
    id,
    advisory,
    aliases: others(advisories.flatMap((one) => [one.id, ...one.body.aliases])),
    related: others(advisories.flatMap((one) => one.body.related ?? [])),
    title: body.title,
    published: body.published,
    cvss: advisories.find((one) => one.body.cvss)?.body.cvss,
    severity: malware ? 'CRITICAL' : body.severity,
    malware,
    fixed,
  };
}
