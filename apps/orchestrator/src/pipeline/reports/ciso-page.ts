import { type CisoReport, printedDeadline } from '#contracts';
import { html, htmlTable, printablePage } from '#platform';
import { assetsOf, changesOf } from './ciso-summary.js';

const MAX_ROWS = 25;

const dueOf = (time: string | null): string => (time ? printedDeadline(time) : 'Not set');

/** The summary, which follows, says what was not checked. */
function actionsPart({ actions, exposure }: CisoReport): ReturnType<typeof html> | false {
  if (!exposure || actions.length === 0) return false;
  const rows = actions.map((upgrade) => [
    upgrade.action,
    assetsOf(upgrade),
    upgrade.varies.includes('owner') ? 'Varies' : (upgrade.owner?.email ?? 'Nobody'),
    upgrade.varies.includes('due_at') ? 'Varies' : dueOf(upgrade.due_at),
  ]);
  return html`<h2>What to do first</h2>
    ${htmlTable(['Action', 'Assets', 'Owner', 'Due'], rows)}
    <p>${changesOf(exposure.last_30_days)}</p>`;
}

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
        Scope: ${report.scope}. Made
        ${report.exposure_as_of ?? report.generated_at ?? 'before any run'}.
      </p>
      ${actionsPart(report)}
      <h2>Summary</h2>
      <p>${report.executive_summary}</p>
      <h2>Grade ${report.posture_grade}${report.provisional && ' (provisional)'}</h2>
      <ul>
        ${report.grade_reasons.map((reason) => html`<li>${reason}</li>`)}
      </ul>
      <h2>Recommendations</h2>
      <ol>
        ${steps}
      </ol>
      <h2>The most urgent entries of CISA KEV</h2>
      ${htmlTable(['CVE', 'Title', 'Level', "CISA's due date", 'Exposure'], entries)}
      <h2>ATT&amp;CK techniques that the analysed CVEs enable</h2>
      ${htmlTable(['Technique', 'Tactics', 'CVEs'], ttps)}`,
  );
}
