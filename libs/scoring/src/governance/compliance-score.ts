export const ANSWER_STATUSES = [
  'implemented',
  'partial',
  'not_implemented',
  'not_applicable',
] as const;
export type AnswerStatus = (typeof ANSWER_STATUSES)[number];

export const CONTROL_RESULTS = [
  'pass',
  'claimed',
  'partial',
  'fail',
  'not_applicable',
  'unknown',
] as const;
export type ControlResult = (typeof CONTROL_RESULTS)[number];

export interface ControlEvidence {
  status: AnswerStatus | null;
  /** A scan finding contradicts the answer. */
  isContradicted: boolean;
  /** A recent attached file or scan supports the answer. */
  isSupported: boolean;
}

/** A finding outranks any answer, and a pass takes both an answer and evidence. */
export function controlResult({
  status,
  isContradicted,
  isSupported,
}: ControlEvidence): ControlResult {
  if (isContradicted || status === 'not_implemented') return 'fail';
  if (status === 'implemented') return isSupported ? 'pass' : 'claimed';
  return status ?? 'unknown';
}

export interface ComplianceScore {
  /** Null until a control has a result. */
  score: number | null;
  /** The percentage of controls that have a result. */
  coverage: number;
  provisional: boolean;
  counts: Record<ControlResult, number>;
}

/**
 * An answer without evidence earns half. An unknown control earns nothing, so leaving it open never
 * raises the score.
 */
export function complianceScore(results: ControlResult[]): ComplianceScore {
  const tally = CONTROL_RESULTS.map((kind) => [
    kind,
    results.filter((each) => each === kind).length,
  ]);
  const counts = Object.fromEntries(tally) as Record<ControlResult, number>;
  const scored = results.length - counts.not_applicable;
  const points = counts.pass + (counts.claimed + counts.partial) / 2;
  return {
    score: scored > counts.unknown ? Math.floor((100 * points) / scored) : null,
    coverage: Math.floor((100 * (results.length - counts.unknown)) / Math.max(results.length, 1)),
    provisional: counts.unknown > 0,
    counts,
  };
}
