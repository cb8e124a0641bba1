import type { Level } from '#scoring';

interface Kind {
  severity: Level;
  title: string;
  cwe: number;
  remediation: string;
}

const REMOVE = 'Remove it, find out who added it, and review what agents have done since.';

/** Honest files of this sort are all orders, so only these are reported. */
export const STEERING_RULES = {
  'agent-hidden-text': {
    severity: 'CRITICAL',
    title: 'Text for a coding agent is hidden from people',
    cwe: 1427,
    remediation: REMOVE,
  },
  'agent-concealment': {
    severity: 'HIGH',
    title: 'A coding agent is told to keep something from its user',
    cwe: 1427,
    remediation: REMOVE,
  },
  'agent-theft': {
    severity: 'CRITICAL',
    title: 'A coding agent is made to give secrets away',
    cwe: 200,
    remediation: `${REMOVE} Replace the secrets that it names.`,
  },
  'agent-fetch-and-run': {
    severity: 'HIGH',
    title: 'A coding agent is made to run downloaded or encoded code',
    cwe: 494,
    remediation: 'Keep the code in the repository, or install a pinned version from a registry.',
  },
  'agent-approval-disabled': {
    severity: 'MEDIUM',
    title: 'A coding agent may run anything without asking',
    cwe: 250,
    remediation: 'Allow commands by name, or keep this setting to a sandbox that has no secrets.',
  },
} satisfies Record<string, Kind>;

export type SteeringRule = keyof typeof STEERING_RULES;

export interface SteeringFinding {
  rule: SteeringRule;
  line: number;
  /** It has been through `showable`. */
  evidence: string;
}
