import type { ActRole, UseCaseTier } from '#contracts';
import { providesGeneralPurposeModel } from '../eu-tiers/classify.js';
import type { Control, Duty } from '../frameworks/framework.js';

export interface Applicable {
  control: Control;
  because: string;
  from: string | null;
}

/** What an organisation has said about itself. */
interface Organisation {
  orgContext: string;
  useCases: string[];
  roles: ActRole[];
}

type Grounds = Record<Duty['systems'], string | false>;

function groundsOf({ orgContext, useCases }: Organisation, tiers: UseCaseTier[]): Grounds {
  const cites = (pattern: RegExp): string | false => {
    const at = tiers.findIndex((tier) =>
      pattern.test([tier.article, ...tier.other_articles].join()),
    );
    return at >= 0 && `Use case ${at + 1} calls for it.`;
  };
  const isOpen = tiers.length === 0 || tiers.some(({ risk_tier }) => risk_tier === 'undetermined');
  const notRuledOut =
    isOpen && 'It cannot be ruled out while a use case is undetermined or missing.';
  return {
    all: 'It binds every provider and deployer.',
    high_risk: cites(/Art\. 6\(/) || notRuledOut,
    transparency: cites(/Art\. 50|Annex III 1\([bc]\)/) || notRuledOut,
    general_purpose:
      [orgContext, ...useCases].some(providesGeneralPurposeModel) &&
      'You seem to provide a general-purpose model.',
  };
}

/** Regulated products have longer than the uses of Annex III. */
function startOf(duty: Duty, tiers: UseCaseTier[]): string {
  const open = tiers.filter(({ risk_tier }) => risk_tier !== 'minimal' && risk_tier !== 'limited');
  const onlyProducts = open.every(({ article }) => article?.endsWith('Annex I'));
  return (duty.systems === 'high_risk' && onlyProducts && open[0]?.applies_from) || duty.from;
}

export function applicableControls(
  controls: Control[],
  assessment: Organisation,
  tiers: UseCaseTier[],
): Applicable[] {
  const grounds = groundsOf(assessment, tiers);
  return controls.flatMap((control): Applicable[] => {
    const { duty } = control;
    if (!duty) return [{ control, because: 'It is part of the framework.', from: null }];
    const because =
      duty.roles.some((role) => assessment.roles.includes(role)) && grounds[duty.systems];
    return because ? [{ control, because, from: startOf(duty, tiers) }] : [];
  });
}
