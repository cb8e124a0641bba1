import {
  type AssetComponent,
  type ComponentAdvisory,
  type ComponentMatch,
  shorten,
  type UncheckedReason,
} from '#contracts';
import { findingSeverity, type Gap, remediationFor } from '#inventory';
import type { Level } from '#scoring';
import {
  type CheckResults,
  found,
  NO_RESULTS,
  notRun,
  passed,
  together,
} from '../model/check-results.js';
import { isChecked, type Matched, vulnerabilityOf, findingSuffix } from './match-components.js';

/** A scan is stored and sent whole, so it keeps only the most urgent of a longer list. */
const MAX_FINDINGS = 1000;

const UNCHECKED: Record<UncheckedReason | Gap, [cause: string, remediation: string]> = {
  no_advisories_for_ecosystem: [
    'no advisories are loaded for their ecosystem',
    "Check the ecosystem's name, and have the operator load its OSV advisories.",
  ],
  no_version: ['they have no version', 'Give the version that is installed.'],
  unreadable_version: [
    'their version could not be read',
    'Give the exact version that is installed, not a range.',
  ],
  unreadable_range: ["an advisory's range could not be read", 'Review their advisories by hand.'],
  named_in_kev: [
    'an exploited CVE with no advisory is in this version of a product with the same name',
    'Read the CVE. If it is about this package, upgrade it now.',
  ],
  no_lockfile: [
    'no lockfile that was read holds their dependencies',
    'Give an up-to-date lockfile or an SBOM for each.',
  ],
  no_transitives: [
    'their file does not name the packages that they bring in',
    'Give an SBOM from the build, or for Go before 1.17 the go.sum too.',
  ],
};

const labelOf = ({ name, version }: AssetComponent): string => `${name} ${version ?? ''}`.trim();

const isRated = ({ severity, cisa_kev }: ComponentAdvisory): boolean =>
  severity !== null || cisa_kev;

function evidenceOf(advisory: ComponentAdvisory, severity: Level): string {
  const { url, title, cisa_kev, related, threat_level, priority_score } = advisory;
  return [
    `${url} puts this version in an affected range: ${shorten(title, 300).replace(/\.$/, '')}.`,
    cisa_kev && 'CISA lists it as exploited.',
    ...related.map(
      ({ id, cisa_kev }) =>
        cisa_kev && `Its advisory connects it with ${id}, which CISA lists as exploited.`,
    ),
    !isRated(advisory) && 'No source rates it, so MEDIUM is assumed.',
    isRated(advisory) &&
      threat_level !== severity &&
      `${severity} says how bad an attack would be. Its priority, which also weighs how likely one is, is ${priority_score} (${threat_level}).`,
  ]
    .filter(Boolean)
    .join(' ');
}

function vulnerable(component: AssetComponent, advisory: ComponentAdvisory): CheckResults {
  const vulnerability = vulnerabilityOf(component, advisory);
  const { id, fixed_versions, cisa_kev, malware } = advisory;
  const severity = findingSeverity(advisory.severity, cisa_kev);
  return found({
    id: `${id}:${findingSuffix(component)}`,
    severity,
    provisional: !isRated(advisory),
    title: malware
      ? `${labelOf(component)} is malware (${id})`
      : `${id} affects ${labelOf(component)}`,
    basis: 'observed',
    source: 'components',
    evidence: evidenceOf(advisory, severity),
    remediation: remediationFor(component.name, fixed_versions[0], malware),
    owasp: ['LLM03'],
    vulnerability,
  });
}

export function unknownComponents(id: string, evidence: string, remediation: string): CheckResults {
  return found({
    id: `components-${id.replaceAll('_', '-')}`,
    severity: 'MEDIUM',
    title: 'It is not known whether some components are vulnerable',
    basis: 'unknown',
    source: 'components',
    evidence,
    remediation,
    owasp: ['LLM03'],
  });
}

function unchecked(reason: keyof typeof UNCHECKED, matched: Matched[]): CheckResults {
  const labels = matched
    .filter(({ component, match }) => match.reason === reason || component.gap === reason)
    .map(
      ({ component, match: { suspected } }) =>
        labelOf(component) + (reason === 'named_in_kev' ? ` (${suspected?.join(', ')})` : ''),
    );
  if (labels.length === 0) return NO_RESULTS;
  const [cause, remediation] = UNCHECKED[reason];
  const evidence = `${labels.length} could not be checked, as ${cause}: ${shorten(labels.join(', '), 500)}`;
  return unknownComponents(reason, evidence, remediation);
}

/** The components that each advisory affects, in groups. There may be a million pairs, so none is made. */
function affectedBy(matched: Matched[]): Map<ComponentAdvisory, AssetComponent[][]> {
  const byMatch = new Map<ComponentMatch, AssetComponent[]>();
  for (const { component, match } of matched) {
    if (!byMatch.get(match)?.push(component)) byMatch.set(match, [component]);
  }
  const byAdvisory = new Map<ComponentAdvisory, AssetComponent[][]>();
  for (const [{ advisories }, components] of byMatch) {
    for (const advisory of advisories) {
      if (!byAdvisory.get(advisory)?.push(components)) byAdvisory.set(advisory, [components]);
    }
  }
  return byAdvisory;
}

function mostUrgent(matched: Matched[]): CheckResults[] {
  const byUrgency = [...affectedBy(matched)].sort(
    ([a], [b]) => b.priority_score - a.priority_score,
  );
  const findings: CheckResults[] = [];
  for (const [advisory, groups] of byUrgency) {
    if (findings.length === MAX_FINDINGS) break;
    const components = groups.flat().slice(0, MAX_FINDINGS - findings.length);
    findings.push(...components.map((component) => vulnerable(component, advisory)));
  }
  return findings;
}

/** For when intel does not answer. What was found in a component that is still there is kept. */
export function withoutIntel(
  earlier: CheckResults | null,
  components: AssetComponent[],
): CheckResults | null {
  if (components.length === 0) return null;
  const present = new Set(components.map(findingSuffix));
  const findings = (earlier?.findings ?? []).filter(
    ({ vulnerability }) => vulnerability && present.has(findingSuffix(vulnerability.component)),
  );
  const evidence = 'They have not been matched against the newest advisories.';
  return together([
    { ...NO_RESULTS, findings },
    unknownComponents(
      'no_intel',
      evidence,
      'Scan again. That takes the PRO tier, and the intel service.',
    ),
  ]);
}

export function checkComponents(matched: Matched[]): CheckResults | null {
  if (matched.length === 0) return null;
  const hits = matched.reduce((sum, { match }) => sum + match.advisories.length, 0);
  const named = matched.filter(({ match }) => match.known_advisories > 0).length;
  const evidence = `Loaded advisories name ${named} of ${matched.length} components, and none affects its version.`;
  const isClean = hits === 0 && matched.every(isChecked);
  const clean = { check: 'components', evidence, owasp_llm: ['LLM03'] };
  const leftOut = hits - MAX_FINDINGS;
  return together([
    ...mostUrgent(matched),
    ...(Object.keys(UNCHECKED) as (keyof typeof UNCHECKED)[]).map((reason) =>
      unchecked(reason, matched),
    ),
    isClean ? passed({ ...clean, basis: 'observed', source: 'components' }) : NO_RESULTS,
    leftOut > 0
      ? notRun('components', `${leftOut} less urgent advisories are left out.`)
      : NO_RESULTS,
  ]);
}
