import type { AssessedControl, Gap, UseCaseTier } from '#contracts';
import type { ControlResult } from '#scoring';

const MAX_GAPS = 10;

const OPEN_RESULTS: Partial<Record<ControlResult, string>> = {
  fail: 'It is answered as not implemented.',
  unknown: 'It has no answer yet.',
  partial: 'It is answered as partly implemented.',
  claimed: 'It is answered as implemented, with no current file or scan as evidence.',
};

interface RankedGap extends Gap {
  /** Lower comes first. */
  rank: number;
}

function gapOf(control: AssessedControl, prohibited: UseCaseTier | undefined): RankedGap[] {
  const { id, title, priority, result, evidence, applies_from } = control;
  const gap = { control_id: id, title, priority, result };
  if (prohibited && id === 'Art. 5' && result !== 'pass') {
    const reason = `A use case may be prohibited by ${prohibited.article}: ${prohibited.use_case}`;
    return [{ ...gap, reason, rank: -Infinity }];
  }
  const open = OPEN_RESULTS[result];
  if (!open) return [];
  const finding = evidence.find(({ effect }) => effect === 'contradicts');
  const reason = finding ? `${finding.asset_name}: ${finding.summary}` : open;
  const isNotYetDue = applies_from !== null && Date.parse(applies_from) > Date.now();
  const rank = (result === 'fail' ? 0 : 100) + priority * 10 + Number(isNotYetDue);
  return [{ ...gap, reason, rank }];
}

/** A prohibited use first, then known failures, then by priority, with duties in force ahead. */
export function firstGaps(controls: AssessedControl[], tiers: UseCaseTier[]): Gap[] {
  const prohibited = tiers.find(({ risk_tier }) => risk_tier === 'prohibited');
  return controls
    .flatMap((control) => gapOf(control, prohibited))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_GAPS)
    .map(({ rank, ...gap }) => gap);
}
