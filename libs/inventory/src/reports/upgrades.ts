import { type Level, worstOf } from '#scoring';
import { malwareAdvice } from '../advisories/malware.js';
import type { UpgradeTarget } from '../advisories/matcher.js';
import { packageKey } from '../model/ecosystems.js';
import { groupBy } from '../model/fields.js';
import { compareVersions } from '../versions/schemes.js';

/** One flaw in one installed version. */
export interface PackageFlaw {
  ecosystem: string;
  name: string;
  version: string;
  id: string;
  severity: Level;
  /** No source rates it, so its severity is an assumption. */
  provisional: boolean;
  /** CVEs that its advisory connects it with. */
  related: { id: string; cisa_kev: boolean }[];
  priority_score: number;
  cisa_kev: boolean;
  malware: boolean;
  /** Of the version, and so the same for all of its flaws. */
  upgrade: UpgradeTarget | null;
}

/** All that there is to do about one package. */
export interface Upgrade {
  ecosystem: string;
  name: string;
  /** Each flawed version, with the lowest that fixes the most of its flaws, if any fixes one. */
  installed: { version: string; upgrade_to: string | null }[];
  /** The highest of those. */
  upgrade_to: string | null;
  action: string;
  /** Flaw ids, the most urgent first. */
  fixes: string[];
  remaining: string[];
  /** Known flaws that the new version has and the installed one has not. */
  introduces: string[];
  /** The worst. It is provisional if it is only assumed. */
  severity: Level;
  provisional: boolean;
  /** Only those that are in KEV. */
  related: PackageFlaw['related'];
  priority_score: number;
  cisa_kev: boolean;
  malware: boolean;
}

const distinct = (ids: string[]): string[] => [...new Set(ids)];

/** One for each package, the most urgent first. */
export function upgradesFor(flaws: PackageFlaw[]): Upgrade[] {
  const byUrgency = flaws.toSorted((a, b) => b.priority_score - a.priority_score);
  const packages = groupBy(byUrgency, ({ ecosystem, name }) => packageKey(ecosystem, name));
  return [...packages.values()].map(upgradeOf);
}

function upgradeOf(flaws: [PackageFlaw, ...PackageFlaw[]]): Upgrade {
  const [{ ecosystem, name, priority_score }] = flaws;
  const inOrder = (a: string, b: string): number => compareVersions(ecosystem, a, b) ?? 0;
  const targets = new Map(flaws.map(({ version, upgrade }) => [version, upgrade]));
  const installed = [...targets.keys()]
    .sort(inOrder)
    .map((version) => ({ version, upgrade_to: targets.get(version)?.to ?? null }));
  const left = flaws.filter(({ id, upgrade }) => upgrade?.remaining.includes(id) ?? true);
  const remaining = new Set(left.map(({ id }) => id));
  const malware = flaws.some((flaw) => flaw.malware);
  const severity = worstOf(flaws.map((flaw) => flaw.severity)) as Level;
  const exploited = flaws.flatMap(({ related }) =>
    related.flatMap(({ id, cisa_kev }) => (cisa_kev ? id : [])),
  );
  return {
    ecosystem,
    name,
    installed,
    upgrade_to:
      installed
        .flatMap(({ upgrade_to }) => upgrade_to ?? [])
        .sort(inOrder)
        .at(-1) ?? null,
    action: malware ? malwareAdvice(name) : actionFor(name, installed),
    fixes: distinct(flaws.map(({ id }) => id)).filter((id) => !remaining.has(id)),
    remaining: [...remaining],
    introduces: distinct([...targets.values()].flatMap((target) => target?.introduces ?? [])),
    severity,
    provisional: severity === 'MEDIUM' && flaws.some((flaw) => flaw.provisional),
    related: distinct(exploited).map((id) => ({ id, cisa_kev: true })),
    priority_score,
    cisa_kev: flaws.some(({ cisa_kev }) => cisa_kev),
    malware,
  };
}

/** For one flaw. */
export function remediationFor(name: string, fixed: string | undefined, malware: boolean): string {
  if (malware) return malwareAdvice(name);
  if (fixed) return `Upgrade ${name} to ${fixed} or later.`;
  return `No fixed version is known. Replace ${name}, or stop using the affected feature.`;
}

const MAX_STEPS = 4;

function actionFor(name: string, installed: Upgrade['installed']): string {
  const fixable = groupBy(
    installed.filter(({ upgrade_to }) => upgrade_to),
    ({ upgrade_to }) => upgrade_to as string,
  );
  if (fixable.size === 0) return remediationFor(name, undefined, false);
  const steps = [...fixable].map(([to, from]) => {
    const versions =
      from.length > 2
        ? `${from[0].version} and ${from.length - 1} more`
        : from.map(({ version }) => version).join(' and ');
    return `from ${versions} to ${to}`;
  });
  const more = steps.length > MAX_STEPS ? `, and ${steps.length - MAX_STEPS} more` : '';
  return `Upgrade ${name} ${steps.slice(0, MAX_STEPS).join(', and ')}${more}.`;
}
