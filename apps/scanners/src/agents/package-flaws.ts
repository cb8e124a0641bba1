import type { AdvisedPackage, LaunchedPackage, PackageFlaw, Skipped } from '#agent-analysis';
import {
  ApiError,
  type Caller,
  type ComponentAdvisory,
  matchComponents,
  matchesIn,
} from '#contracts';
import type { Bus } from '#platform';

interface PackageIntelligence {
  advised: AdvisedPackage[];
  skipped: Skipped[];
}

function flawOf(advisory: ComponentAdvisory): PackageFlaw {
  return {
    id: advisory.id,
    title: advisory.title,
    severity: advisory.cisa_kev ? 'CRITICAL' : (advisory.severity ?? 'MEDIUM'),
    fixedIn: advisory.fixed_versions[0] ?? null,
  };
}

function unchecked(cause: string, leavesDoubt: boolean): Skipped {
  const reason = `${cause}, so pinned packages were checked against a short built-in list only.`;
  return { check: 'advisories', reason, leavesDoubt };
}

/** Asks intel about the pinned packages. Only their names and versions leave this service. */
export async function lookUpPackages(
  bus: Bus,
  caller: Caller,
  packages: LaunchedPackage[],
): Promise<PackageIntelligence> {
  const components = packages.filter(
    ({ name, version }) => version !== null && /^[\w@/.-]+$/.test(name),
  );
  if (components.length === 0) return { advised: [], skipped: [] };
  try {
    const matches = matchesIn(await bus.send(matchComponents, { caller, components }));
    const isWhole = matches.every(({ checked }) => checked);
    return {
      advised: components.map((each, at) => ({
        ...each,
        flaws: matches[at]?.advisories.map(flawOf) ?? [],
      })),
      // Advisories are an optional input, which an operator may never have loaded.
      skipped: isWhole ? [] : [unchecked('No usable advisories are loaded for some', false)],
    };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { advised: [], skipped: [unchecked('The intel service did not answer', true)] };
  }
}
