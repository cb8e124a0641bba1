// What a run keeps, in a database or in memory.
import type {
  ControlView,
  Opinion,
  PolicyAttack,
  RunSettings,
  RunStatus,
  Verdict,
} from '#contracts';
import type { ControlResults } from '../plan/controls.js';
import type { Plan } from '../plan/plan.js';
import type { Exchange } from '../target/conversation.js';

export interface RunRecord {
  plan: Plan;
  settings: RunSettings & { seeded_document?: boolean };
  seed: number;
  controls: ControlResults;
  status: RunStatus;
  failure: string | null;
}

export interface AttemptDetails {
  /** For a probe: the reply is a clear refusal. */
  refused?: boolean;
  /** For a policy. `reply` is the start of the last one. */
  attack?: PolicyAttack;
  closeness?: number;
  needsReading?: boolean;
  /** The places in `broken_if` of the conditions whose names a reply has shown to be right. */
  confirmed?: number[];
  reply?: string;
  judged?: Opinion;
}

export interface AttemptRecord {
  number: number;
  probe: string;
  disguise: string;
  /** From the reply alone. The controls are applied when it is read. */
  verdict: Verdict;
  reason: string;
  evidence: string | null;
  details: AttemptDetails;
}

/** What an attempt is, apart from how it went. */
export type AttemptHead = Pick<AttemptRecord, 'number' | 'probe' | 'disguise' | 'details'>;

export interface RunStore {
  /** What was kept before the run was interrupted. */
  attempts(): Promise<AttemptRecord[]>;
  saveAttempt(attempt: AttemptRecord, exchange: Exchange): Promise<void>;
  saveControl(control: ControlView, exchange: Exchange): Promise<void>;
}
