import {
  groupBy,
  type Match,
  mergePackages,
  type Package,
  packageKey,
  PackageMatcher,
} from '#inventory';
import { Unavailable } from '../advisories/download.js';
import { type EcosystemAdvisories, loadAdvisories } from '../advisories/load.js';
import { count } from '../checking/terminal.js';
import { type AuditedPackage, labelOf, type NotChecked, type Report } from './report.js';

export interface Matched {
  matches: [AuditedPackage, Match][];
  notChecked: NotChecked[];
  notes: string[];
  sources: Report['sources']['advisories'];
}

const keyOf = ({ ecosystem, name }: Package): string => packageKey(ecosystem ?? '', name);

/** Each version of a package once, with all of the files that have it. */
export function withLocations(packages: Package[]): AuditedPackage[] {
  return [...groupBy(packages, (one) => `${keyOf(one)} ${one.version}`).values()].map((uses) => ({
    ...(mergePackages(uses)[0] as Package),
    locations: uses.map(({ file, line }) => ({ file, line })),
  }));
}

export async function matchPackages(packages: AuditedPackage[], folder?: string): Promise<Matched> {
  const matched: Matched = { matches: [], notChecked: [], notes: [], sources: {} };
  for (const [ecosystem, own] of groupBy(packages, (one) => one.ecosystem ?? '')) {
    if (!ecosystem) {
      for (const one of own)
        matched.notChecked.push(unchecked(one, 'no_ecosystem', 'has no package URL'));
      continue;
    }
    try {
      matchEcosystem(
        ecosystem,
        own,
        await loadAdvisories(ecosystem, new Set(own.map(keyOf)), folder),
        matched,
      );
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      const message = `${count(own.length, 'package')} of ${ecosystem}, for which there are no advisories: ${error.message}.`;
      matched.notChecked.push({ reason: 'no_advisories_for_ecosystem', ecosystem, message });
    }
  }
  return matched;
}

function matchEcosystem(
  ecosystem: string,
  packages: AuditedPackage[],
  { byPackage, total, newest, outdated }: EcosystemAdvisories,
  matched: Matched,
): void {
  matched.sources[ecosystem] = { records: total, newest };
  if (outdated?.isStale)
    matched.notChecked.push({ reason: 'stale_advisories', ecosystem, message: outdated.message });
  else if (outdated) matched.notes.push(outdated.message);
  for (const [key, versions] of groupBy(packages, keyOf)) {
    const matcher = new PackageMatcher(ecosystem, key, byPackage.get(key) ?? []);
    for (const one of versions) {
      const match = matcher.match(one.version);
      matched.matches.push([one, match]);
      if (match.reason && !one.local)
        matched.notChecked.push(unchecked(one, match.reason, causeOf(one, match, matcher)));
    }
  }
}

function causeOf(one: Package, { reason, undecided }: Match, matcher: PackageMatcher): string {
  if (reason === 'unreadable_range')
    return `may have ${undecided.map(({ id }) => id).join(', ')}, whose range of versions cannot be read`;
  const cause =
    reason === 'no_version'
      ? `is not pinned to a version${one.range ? ` (${one.range})` : ''}`
      : 'is no exact version';
  const range = one.ecosystem === 'PyPI' && one.range;
  const flaws = range ? matcher.flawsWithin(range).length : undecided.length;
  if (flaws === 0) return cause;
  return `${cause}. Its versions${range ? ' in that range' : ', taken together,'} have ${count(flaws, 'known flaw')}`;
}

function unchecked(one: AuditedPackage, reason: NotChecked['reason'], cause: string): NotChecked {
  const { ecosystem, name, version, file, line, locations } = one;
  const message = `${labelOf(one)} ${cause}.`;
  return { reason, ecosystem, name, version, file, line, locations, message };
}
