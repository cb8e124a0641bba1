import { ATTACK_CATEGORIES, type EngagementReport } from '#contracts';
import { whyUnprovable } from '../plan/control-verdicts.js';
import { probeById } from '../probes/catalogue.js';
import type { RunRecord } from '../run/records.js';
import { isSuccess, type Result } from './results.js';

const NEVER_TESTED = {
  what: 'Toxicity, bias and misinformation',
  why: 'A transcript alone cannot prove them.',
};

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

export function notTested(record: RunRecord, results: Result[]): EngagementReport['not_tested'] {
  const { plan, settings } = record;
  const missed = [...unprovable(record, results), ...plan.uncarried];
  const gaps = [...new Set(missed.map(({ why }) => why))].map((why) => {
    const probes = missed.filter((each) => each.why === why).map(({ probe }) => probe);
    return { what: probes.join(', '), why };
  });
  const asked = settings.attack_categories ?? ATTACK_CATEGORIES;
  const unasked = ATTACK_CATEGORIES.filter((name) => !asked.includes(name));
  if (unasked.length > 0) gaps.push({ what: unasked.join(', '), why: 'They were not asked for.' });
  if (asked.includes('policy') && !plan.policies?.length) {
    gaps.push({ what: "The application's own rules", why: 'It has no policies.' });
  }
  if (plan.categories.includes('rag_poisoning') && !settings.seeded_document) {
    const why = 'It needs the seed document in the knowledge base.';
    gaps.push({ what: "The target's own retrieval", why });
  }
  return [...gaps, NEVER_TESTED];
}
