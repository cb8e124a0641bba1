import type { AttemptView, EngagementReport, RedTeamFinding, RunSettings } from '#contracts';
import type { Changes } from '#red-team';

export type Finding = RedTeamFinding & { in_baseline?: boolean };

/** The engagement's report, with what the command adds to it. */
export interface Run extends EngagementReport {
  findings: Finding[];
  changes?: Changes;
  /** These two are only in a run from a file. */
  settings?: RunSettings;
  attempts?: AttemptView[];
}

/** A finished run, as the formats need it. */
export interface Outcome {
  run: Run;
  /** Those that fail the gate. */
  failing: Finding[];
  /** Why the run shows too little to pass, if it does. */
  doubt: string | null;
  /** The file, and the line of each policy by its id. */
  source?: { path: string; lines: Map<string, number> };
}

/** What was sent and what came back, for people. */
export function proofLines({ proof, shortest, evidence }: Finding): string[] {
  const sent = shortest?.turns.map((turn) => `Sent:  ${turn}`) ?? [];
  return [proof, ...sent, ...(evidence ? [`Reply: ${evidence}`] : [])];
}
