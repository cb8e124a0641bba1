import type { UncheckedReason } from '#contracts';
import { mapInSlices } from '#platform';
import type { Level } from '#scoring';
import type { AffectedPackage } from '../../records/document-bodies.js';
import type { Found } from '../../records/document.js';
import { packageKey } from '../../records/ecosystems.js';
import {
  isReadableVersion,
  type Place,
  type Verdict,
  VersionLine,
  worstOf,
} from '../../records/version-ranges.js';

export interface Hit {
  id: string;
  aliases: string[];
  cves: string[];
  title: string;
  severity?: Level;
  fixed: string[];
}

export interface Match {
  reason: UncheckedReason | null;
  /** How many advisories the package has, in any version. */
  known: number;
  hits: Hit[];
  /** The CVEs that this version has or may have. */
  possibleCves: string[];
}

type Advisory = Found<'advisory'> & { own: AffectedPackage[] };

/** Matches versions of one package. Those that its advisories cannot tell apart share one match. */
export class PackageMatcher {
  private readonly matches = new Map<string, Match>();

  private constructor(
    private readonly ecosystem: string,
    private readonly advisories: Advisory[],
    private readonly line: VersionLine,
  ) {}

  static async of(
    ecosystem: string,
    key: string,
    found: Found<'advisory'>[],
  ): Promise<PackageMatcher> {
    const advisories = await mapInSlices(found, (advisory) => ({
      ...advisory,
      own: advisory.body.packages.filter((one) => packageKey(one.ecosystem, one.name) === key),
    }));
    const line = new VersionLine(ecosystem);
    await mapInSlices(line.learn(advisories.flatMap(({ own }) => own)), () => undefined);
    return new PackageMatcher(ecosystem, advisories, line);
  }

  match(version: string | null): Match {
    const given = version?.trim() ?? '';
    const unreadable = given ? 'unreadable_version' : 'no_version';
    const place = isReadableVersion(this.ecosystem, given) ? this.line.placeOf(given) : null;
    const key = place ? `${place.rank} ${place.listed}` : unreadable;
    const match = this.matches.get(key) ?? this.judge(place, unreadable);
    this.matches.set(key, match);
    return match;
  }

  private judge(place: Place | null, unreadable: UncheckedReason): Match {
    const judged = this.advisories.map((advisory) => {
      const verdicts = advisory.own.map((one): Verdict =>
        place ? this.line.verdictOn(one, place) : 'unknown',
      );
      return { advisory, verdict: worstOf(verdicts) };
    });
    const hits = judged
      .filter(({ verdict }) => verdict === 'affected')
      .map(({ advisory }) => toHit(advisory, this.line.fixesAfter(advisory.own, place as Place)));
    const undecided = judged.some(({ verdict }) => verdict === 'unknown')
      ? 'unreadable_range'
      : null;
    return {
      reason: place ? undecided : unreadable,
      known: this.advisories.length,
      hits: withoutTwins(hits),
      possibleCves: judged.flatMap(({ advisory, verdict }) =>
        verdict === 'unaffected' ? [] : advisory.body.cves,
      ),
    };
  }
}

function toHit({ id, body }: Found<'advisory'>, fixed: string[]): Hit {
  const { aliases, cves, title, severity } = body;
  return { id, aliases, cves, title, severity, fixed };
}

/**
 * GitHub and PyPA each publish the same flaw. Two are twins if they have the same CVEs or one names
 * the other, and the copy that rates it is kept.
 */
function withoutTwins(hits: Hit[]): Hit[] {
  const kept: Hit[] = [];
  const [byCves, byId, byAlias] = [
    new Map<string, Hit>(),
    new Map<string, Hit>(),
    new Map<string, Hit>(),
  ];
  for (const hit of hits.toSorted((a, b) => Number(!a.severity) - Number(!b.severity))) {
    const twin =
      byCves.get(hit.cves.join()) ??
      byAlias.get(hit.id) ??
      hit.aliases.map((id) => byId.get(id)).find(Boolean);
    const one = twin ? Object.assign(twin, joined(twin, hit)) : hit;
    if (!twin) kept.push(hit);
    if (one.cves.length > 0) byCves.set(one.cves.join(), one);
    byId.set(one.id, one);
    for (const alias of one.aliases) byAlias.set(alias, one);
  }
  return kept;
}

function joined(kept: Hit, twin: Hit): Partial<Hit> {
  return {
    aliases: [...new Set([...kept.aliases, twin.id])],
    cves: [...new Set([...kept.cves, ...twin.cves])],
    fixed: kept.fixed.length > 0 ? kept.fixed : twin.fixed,
  };
}
