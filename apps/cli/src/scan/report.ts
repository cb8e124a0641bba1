import type { Analysis, Finding, Suppressed } from '#code-analysis';
import { codeRisk, type CodeRisk, worstFirst } from '#scoring';

export interface Reported extends Finding {
  path: string;
  /** Known from the baseline, so it does not fail the run. */
  in_baseline: boolean;
}

/** Printed as it is by `--format json`. */
export interface Report extends CodeRisk {
  files: number;
  lines: number;
  findings: Reported[];
  suppressed: (Suppressed & { path: string })[];
  not_analysed: { path: string; status: Analysis['status']; notes: string[] }[];
}

export function buildReport(scanned: [path: string, Analysis][], baseline: Set<string>): Report {
  const findings = scanned
    .flatMap(([path, analysis]) =>
      analysis.findings.map((one) => ({
        path,
        ...one,
        in_baseline: baseline.has(one.fingerprint),
      })),
    )
    .sort((a, b) => worstFirst(a.severity, b.severity));
  const gaps = scanned.flatMap(([path, { status, notes }]) =>
    status === 'complete' ? [] : [{ path, status, notes }],
  );
  return {
    ...codeRisk(
      findings.map(({ severity }) => severity),
      gaps.length === 0 && scanned.length > 0,
    ),
    files: scanned.length,
    lines: scanned.reduce((sum, [, { lines }]) => sum + lines, 0),
    findings,
    suppressed: scanned.flatMap(([path, { suppressed }]) =>
      suppressed.map((one) => ({ path, ...one })),
    ),
    not_analysed: gaps,
  };
}
