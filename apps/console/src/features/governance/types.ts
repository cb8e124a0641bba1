import type { Reply } from '../../api/types';

export type Assessment = Reply<'GET /api/ai-security/governance/assessments/{id}'>;

export interface ControlProps {
  /** The assessment's. */
  id: string;
  control: Assessment['controls'][number];
}
