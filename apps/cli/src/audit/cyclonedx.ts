import { type VexAnalysis, type VexEntry, writeCycloneDx } from '#inventory';
import { type Finding, placeOf, type Report, type Suppression } from './report.js';

/** An ignore accepts a risk. It does not say that the flaw is absent. */
function analysisOf(suppression?: Suppression): VexAnalysis {
  if (!suppression) return { state: 'in_triage' };
  const { by, reason, expires } = suppression;
  if (by === 'ignore') return { state: 'in_triage', detail: `Ignored until ${expires}: ${reason}` };
  return { state: /^(fixed|resolved)/.test(reason) ? 'resolved' : 'not_affected', detail: reason };
}

function entryOf(finding: Finding & { suppression?: Suppression }): VexEntry {
  const { id, aliases, title, priority_score, cisa_kev, malware } = finding;
  return {
    package: finding,
    id,
    aliases,
    title,
    severity: finding.provisional ? null : finding.severity,
    recommendation: finding.remediation,
    analysis: analysisOf(finding.suppression),
    properties: { priority_score, cisa_kev, malware },
  };
}

export function asCycloneDx({ packages, findings, suppressed, not_checked }: Report): string {
  const gaps = not_checked.map((gap) => [placeOf(gap), gap.message].filter(Boolean).join(': '));
  return JSON.stringify(
    writeCycloneDx(packages, [...findings, ...suppressed].map(entryOf), gaps),
    null,
    2,
  );
}
