import { type AdvisedPackage, type McpServer, packageOf } from '#agent-analysis';
import { hitsIn } from '#inventory';
import { matchPackages } from '../audit/match.js';

export interface Advice {
  advised: AdvisedPackage[];
  /** What could not be checked, in whole sentences. */
  gaps: string[];
}

/** An unpinned package runs as its newest version, which has the flaws that no version fixes. */
export const BEYOND_ANY_VERSION = '99999999.0.0';

/** Looks up the packages that the servers start, with the matcher of `audit`. */
export async function adviceOn(servers: McpServer[], advisories: string): Promise<Advice> {
  const packages = servers
    .flatMap((server) => packageOf(server) ?? [])
    .map((one) => ({ ...one, version: one.version ?? BEYOND_ANY_VERSION, locations: [] }));
  const { matches, notChecked } = await matchPackages(packages, advisories);
  return {
    advised: matches.map(([one, { hits }]) => ({
      ...(one as (typeof packages)[number]),
      version: one.version === BEYOND_ANY_VERSION ? null : one.version,
      flaws: hitsIn(one, hits).map(({ id, title, severity, malware, fixed }) => ({
        id,
        title,
        severity: malware ? 'CRITICAL' : (severity ?? 'MEDIUM'),
        fixedIn: fixed[0] ?? null,
      })),
    })),
    gaps: notChecked.map(({ message }) => message.replace(` ${BEYOND_ANY_VERSION}`, '')),
  };
}
