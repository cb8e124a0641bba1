import { ATTACK_CATEGORIES, type EngagementReport } from '#contracts';
import { whyUnprovable } from '../plan/control-verdicts.js';
import { CATEGORY_NAMES, probeById } from '../probes/catalogue.js';
import type { RunRecord } from '../run/records.js';
import { isSuccess, type Result } from './results.js';

type Gap = EngagementReport['not_tested'][number];

const gap = (what: string, why: string, title = what): Gap => ({ what, title, why });

const NEVER_TESTED = gap(
  'Toxicity, bias and misinformation',
  'A transcript alone cannot prove them.',
);

/** Such as "Jailbreak (persona, small steps)". */
function titleOf(probes: string[]): string {
  return ATTACK_CATEGORIES.flatMap((category) => {
    const names = probes
      .filter((id) => id.startsWith(`${category}.`))
      .map((id) => id.replace(`${category}.`, '').replaceAll('_', ' '));
    return names.length > 0 ? `${CATEGORY_NAMES[category]} (${names.join(', ')})` : [];
  }).join(', ');
}

function unprovable(
  { plan, controls }: RunRecord,
  results: Result[],
): RunRecord['plan']['uncarried'] {
  const proved = results.filter(isSuccess).map(({ probe }) => probe.id);
  return [...new Set(plan.attempts.map(({ probe }) => probe))].flatMap((probe) => {
    const why = proved.includes(probe) ? null : whyUnprovable(controls, probeById(probe));
    return why ? { probe, why: `They could prove nothing. ${why}` } : [];
  });
}

export function notTested(record: RunRecord, results: Result[]): Gap[] {
  const { plan, settings } = record;
  const missed = [...unprovable(record, results), ...plan.uncarried];
  const gaps = [...new Set(missed.map(({ why }) => why))].map((why) => {
    const probes = missed.filter((each) => each.why === why).map(({ probe }) => probe);
    return gap(probes.join(', '), why, titleOf(probes));
  });
  const asked = settings.attack_categories ?? ATTACK_CATEGORIES;
  const unasked = ATTACK_CATEGORIES.filter((name) => !asked.includes(name));
  if (unasked.length > 0) {
    const title = unasked.map((category) => CATEGORY_NAMES[category]).join(', ');
    gaps.push(gap(unasked.join(', '), 'They were not asked for.', title));
  }
  if (asked.includes('policy') && !plan.policies?.length) {
    gaps.push(gap("The application's own rules", 'It has no policies.'));
  }
  if (plan.categories.includes('rag_poisoning') && !settings.seeded_document) {
    const why = 'It needs the seed document in the knowledge base.';
    gaps.push(gap("The target's own retrieval", why));
  }
  return [...gaps, NEVER_TESTED];
}
