import type { CisoReport } from '#contracts';
import { html, htmlTable, printablePage } from '#platform';

const MAX_ROWS = 25;

export function cisoPage(report: CisoReport): string {
  const steps = report.recommendations.map(
    ({ action, cves }) => html`<li>${action} ${cves.join(', ')}</li>`,
  );
  const entries = report.cisa_kev_entries
    .slice(0, MAX_ROWS)
    .map((cve) => [
      cve.id,
      cve.title,
      cve.threat_level,
      cve.kev_due_date,
      cve.exposure.replaceAll('_', ' '),
    ]);
  const ttps = report.mitre_ttps
    .slice(0, MAX_ROWS)
    .map(({ id, name, tactics, cves }) => [`${id} ${name}`, tactics.join(', '), cves.length]);
  return printablePage(
    'Security summary',
    html`<p class="note">
        Scope: ${report.scope}. Made ${report.generated_at ?? 'before any run'}.
      </p>
      <p>${report.executive_summary}</p>
      <h2>Grade ${report.posture_grade}${report.provisional && ' (provisional)'}</h2>
      <ul>
        ${report.grade_reasons.map((reason) => html`<li>${reason}</li>`)}
      </ul>
      <h2>What to do</h2>
      <ol>
        ${steps}
      </ol>
      <h2>The most urgent entries of CISA KEV</h2>
      ${htmlTable(['CVE', 'Title', 'Level', "CISA's due date", 'Exposure'], entries)}
      <h2>ATT&amp;CK techniques that the analysed CVEs enable</h2>
      ${htmlTable(['Technique', 'Tactics', 'CVEs'], ttps)}`,
  );
}
