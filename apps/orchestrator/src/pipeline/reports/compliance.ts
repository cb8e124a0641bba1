import type { ComplianceReport } from '#contracts';
import { FRAMEWORKS } from '../compliance/frameworks.js';
import type { ReportData } from './report-data.js';

const NOTE =
  'An open CVE is evidence to review under these controls. Alone it is neither a failed audit ' +
  'nor a breach to notify. This is not legal advice.';

/** A report takes only the most urgent of an account's flaws, and the rest must not pass as absent. */
function noteOn(view: ReportData): string {
  const mapped = view.cvesWith('affects_your_assets').length;
  const open = view.estate.exposure?.flaws.open ?? 0;
  if (open <= mapped) return NOTE;
  return `Your assets have ${open} open flaws, of which this report maps ${mapped}. ${NOTE}`;
}

export function complianceReport(view: ReportData): ComplianceReport {
  const { header, intelligence, estate } = view;
  const inAssets = new Set(estate.inAssets);
  const frameworks = FRAMEWORKS.map(({ id, name }) => ({
    id,
    name,
    control_gaps: intelligence.controls
      .filter(({ framework }) => framework === id)
      .map(({ control, topic, appliesTo, cves }) => {
        const affecting = cves.filter((cve) => inAssets.has(cve));
        return {
          control,
          topic,
          applies_to: appliesTo,
          status: affecting.length > 0 ? ('affects_your_assets' as const) : ('review' as const),
          affecting_assets: affecting,
          to_review: cves.filter((cve) => !inAssets.has(cve)),
        };
      }),
  }));
  return { ...header, note: noteOn(view), cves_analysed: intelligence.cves.length, frameworks };
}
