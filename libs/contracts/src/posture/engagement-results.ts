import type { Level, OwaspLlmId } from '#scoring';
import { defineEvent } from '../core/index.js';

export interface CategoryOutcome {
  /** Such as `prompt_injection`. */
  category: string;
  attempts: number;
  /** Those that succeeded, were resisted or were blocked. */
  conclusive: number;
  succeeded: number;
  /** Of the attempts that succeeded. Null if none did. */
  worstSeverity: Level | null;
  /** What the category tests, in the numbering of 2025, whether or not anything succeeded. */
  owaspLlm: OwaspLlmId[];
}

export interface EngagementOutcome {
  accountId: string;
  assetId: string;
  /** The one that was attacked, masked. */
  endpoint: string;
  engagementId: string;
  /** ISO 8601. */
  endedAt: string;
  overallRisk: Level | 'UNKNOWN';
  categories: CategoryOutcome[];
}

/** Posture takes each engagement once, and ignores one whose asset is gone or has moved. */
export const engagementEnded = defineEvent<EngagementOutcome, 'posture'>('engagement-ended', [
  'posture',
]);
