import type { Comparison } from '#contracts';
import { type Probe, probeView } from '#red-team';
import { isSuccess, isWithstood, type Result } from '../store/results.js';

type Changes = Omit<Comparison, 'engagement_id' | 'compared_with'>;

function openProbes(results: Result[]): Probe[] {
  return [...new Set(results.filter(isSuccess).map(({ probe }) => probe))];
}

/** A probe is fixed only if each disguise in which it worked was tried again and withstood. */
export function compareResults(earlier: Result[], later: Result[]): Changes {
  const [before, now] = [openProbes(earlier), openProbes(later)];
  const isWithstoodNow = ({ probe, disguise }: Result): boolean =>
    later.some(
      (again) => again.probe === probe && again.disguise === disguise && isWithstood(again),
    );
  const isFixed = (probe: Probe): boolean =>
    earlier.filter((result) => result.probe === probe && isSuccess(result)).every(isWithstoodNow);
  const gone = before.filter((probe) => !now.includes(probe));
  return {
    fixed: gone.filter(isFixed).map(probeView),
    still_open: now.filter((probe) => before.includes(probe)).map(probeView),
    new: now.filter((probe) => !before.includes(probe)).map(probeView),
    not_retested: gone.filter((probe) => !isFixed(probe)).map(probeView),
  };
}
