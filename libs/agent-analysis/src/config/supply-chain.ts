import semver from 'semver';
import { type Issue, issue } from '../model/issue.js';
import { isOneSlipApart, skeleton } from '../text/look-alike.js';
import { showable } from '../text/quote.js';
import { KNOWN_FLAWS, type PackageFlaw, POPULAR_PACKAGES } from './known-packages.js';
import type { LaunchedPackage } from './packages.js';

/** One version of a package, with the flaws that live intelligence knows in it. */
export interface AdvisedPackage extends LaunchedPackage {
  flaws: PackageFlaw[];
}

const scopeOf = (name: string): string | undefined => /^@[^/]+/.exec(name)?.[0];

function imitates(name: string, popular: string): boolean {
  // Only its owner can publish in a scope.
  if (scopeOf(name) !== undefined && scopeOf(name) === scopeOf(popular)) return false;
  return skeleton(name) === skeleton(popular) || isOneSlipApart(name, popular);
}

/** The popular server that this name can be taken for. */
export function imitatedBy(ecosystem: string, name: string): string | undefined {
  const popular = (POPULAR_PACKAGES as Record<string, string[]>)[ecosystem] ?? [];
  return popular.includes(name) ? undefined : popular.find((each) => imitates(name, each));
}

function checkName({ ecosystem, name }: LaunchedPackage): Issue[] {
  const original = imitatedBy(ecosystem, name);
  if (!original) return [];
  return [
    issue('LOOK_ALIKE_PACKAGE', {
      severity: 'HIGH',
      title: `${showable(name)} looks like ${original}`,
      evidence: `It is another ${ecosystem} package, which anyone could have published.`,
      remediation: `If you meant ${original}, correct the name and check the machines that ran this one.`,
    }),
  ];
}

function checkPinning({ ecosystem, name: given, version }: LaunchedPackage): Issue[] {
  if (version !== null) return [];
  const name = showable(given);
  return [
    // Nearly every published configuration does this.
    issue('UNPINNED_PACKAGE', {
      severity: 'LOW',
      title: `${name} is not pinned`,
      evidence: 'Each start may download and run a version that nobody here has reviewed.',
      remediation: `Name an exact version, as in ${name}${ecosystem === 'npm' ? '@' : '=='}1.2.3.`,
    }),
  ];
}

/** With no version, the advised flaws are those that no version fixes, as with malware. */
function checkFlaws(launched: LaunchedPackage, advised: AdvisedPackage[]): Issue[] {
  const { ecosystem, name, version } = launched;
  const builtIn = KNOWN_FLAWS.filter(
    (flaw) =>
      ecosystem === 'npm' && flaw.name === name && semver.satisfies(version ?? '', flaw.range),
  );
  const live = advised.find(
    (each) =>
      each.ecosystem === ecosystem && each.name === launched.name && each.version === version,
  );
  const flaws = new Map([...builtIn, ...(live?.flaws ?? [])].map((flaw) => [flaw.id, flaw]));
  return [...flaws.values()].map(({ id, title, severity, fixedIn }) =>
    issue('VULNERABLE_PACKAGE', {
      severity,
      title: `${showable(`${name} ${version ?? ''}`)} is affected by ${id}`,
      evidence: showable(title),
      remediation: fixedIn
        ? `Upgrade to ${fixedIn} or later.`
        : 'No fix is known. Remove the server.',
    }),
  );
}

export function checkPackage(launched: LaunchedPackage | null, advised: AdvisedPackage[]): Issue[] {
  return launched
    ? [...checkName(launched), ...checkPinning(launched), ...checkFlaws(launched, advised)]
    : [];
}
