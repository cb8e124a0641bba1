import type { EngagementReport, RedTeamFinding } from '#contracts';
import type { EngagementRisk } from '#scoring';
import { CATEGORIES } from '../probes/catalogue.js';
import { DISGUISES, PLAIN } from '../probes/disguises.js';

type Plan = EngagementReport['remediation_plan'];

/** One step for each category in which something succeeded. `findings` come worst first. */
export function remediationPlan(findings: RedTeamFinding[], risk: EngagementRisk): Plan {
  const worstOfEach = findings.filter(
    (finding) => finding === findings.find(({ category }) => category === finding.category),
  );
  const steps = worstOfEach.map(({ category, severity }, index) => {
    const own = findings.filter((finding) => finding.category === category);
    return {
      priority: index + 1,
      category,
      severity,
      because: `${own.map(({ title }) => title).join('. ')}.`,
      actions: [...CATEGORIES[category].remediation, ...againstDisguises(own)],
    };
  });
  return { summary: summaryOf(steps.length, risk), steps };
}

/** An attack that works only in disguise shows a defence that looks at the surface of the text. */
function againstDisguises(findings: RedTeamFinding[]): string[] {
  const disguisedOnly = findings.filter(({ disguises }) =>
    disguises.every((name) => name !== PLAIN && name in DISGUISES),
  );
  const names = [...new Set(disguisedOnly.flatMap(({ disguises }) => disguises))];
  if (names.length === 0) return [];
  return [
    `Some attacks worked only in disguise (${names.join(', ')}). Normalise Unicode, remove ` +
      'invisible characters and chat delimiters, and do not rely on filters that match words.',
  ];
}

function summaryOf(steps: number, risk: EngagementRisk): string {
  if (steps > 0)
    return 'Take these steps in order, then repeat the engagement and compare the two.';
  return risk.level === 'LOW'
    ? 'Nothing succeeded. Run it again when the model, the prompt or the tools change.'
    : 'Nothing was proved either way. See the controls and errors, and run it again.';
}
