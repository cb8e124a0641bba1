import {
  type AssetComponent,
  type ComponentAdvisory,
  type ComponentMatch,
  shorten,
  type UncheckedReason,
} from '#contracts';
import {
  type CheckResults,
  found,
  NO_RESULTS,
  notRun,
  passed,
  together,
} from '../model/check-results.js';
import { type Matched, vulnerabilityOf } from './match-components.js';

/** A scan is stored and sent whole, so it keeps only the most urgent of a longer list. */
const MAX_FINDINGS = 1000;

const UNCHECKED: Record<UncheckedReason, [cause: string, remediation: string]> = {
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
};

const labelOf = ({ name, version }: AssetComponent): string => `${name} ${version ?? ''}`.trim();

function vulnerable(component: AssetComponent, advisory: ComponentAdvisory): CheckResults {
  const vulnerability = vulnerabilityOf(component, advisory);
  const { id, fixed_version, cisa_kev } = vulnerability;
  return found({
    id: `${id}:${component.name}@${component.version}`,
    // Exploitation outweighs any rating.
    severity: cisa_kev ? 'CRITICAL' : (advisory.severity ?? 'MEDIUM'),
    title: `${id} affects ${labelOf(component)}`,
    basis: 'observed',
    source: 'components',
    evidence: [
      `${advisory.url} puts this version in an affected range: ${shorten(advisory.title, 300)}`,
      ...(cisa_kev ? ['CISA lists it as exploited.'] : []),
      ...(advisory.severity || cisa_kev ? [] : ['No source rates it, so MEDIUM is assumed.']),
    ].join(' '),
    remediation: fixed_version
      ? `Upgrade ${component.name} to ${fixed_version} or later.`
      : `No fixed version is known. Replace ${component.name}, or stop using the affected feature.`,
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

function unchecked(reason: UncheckedReason, matched: Matched[]): CheckResults {
  const labels = matched
    .filter(({ match }) => match.reason === reason)
    .map((m) => labelOf(m.component));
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
    ([a], [b]) => (b.priority_score ?? 0) - (a.priority_score ?? 0),
  );
  const findings: CheckResults[] = [];
  for (const [advisory, groups] of byUrgency) {
    if (findings.length === MAX_FINDINGS) break;
    const components = groups.flat().slice(0, MAX_FINDINGS - findings.length);
    findings.push(...components.map((component) => vulnerable(component, advisory)));
  }
  return findings;
}

export function checkComponents(matched: Matched[]): CheckResults {
  const hits = matched.reduce((sum, { match }) => sum + match.advisories.length, 0);
  const named = matched.filter(({ match }) => match.known_advisories > 0).length;
  const evidence = `Loaded advisories name ${named} of ${matched.length} components, and none affects its version.`;
  const isClean = hits === 0 && matched.every(({ match }) => match.checked);
  const clean = { check: 'components', evidence, owasp_llm: ['LLM03'] };
  const leftOut = hits - MAX_FINDINGS;
  return together([
    ...mostUrgent(matched),
    ...(Object.keys(UNCHECKED) as UncheckedReason[]).map((reason) => unchecked(reason, matched)),
    isClean ? passed({ ...clean, basis: 'observed', source: 'components' }) : NO_RESULTS,
    leftOut > 0
      ? notRun('components', `${leftOut} less urgent advisories are left out.`)
      : NO_RESULTS,
  ]);
}
