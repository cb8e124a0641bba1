import type { Level } from '#scoring';
import type { Language } from '../languages/languages.js';

export const CATEGORIES = ['injection', 'auth', 'secrets', 'crypto', 'ssrf', 'ai_llm'] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Rule {
  title: string;
  /** With a known source, or for a rule that needs none. */
  severity: Level;
  /** When the data's source is not in sight. By default MEDIUM, or LOW for a MEDIUM rule. */
  weakSeverity?: Level;
  cwe: number;
  /** Rests on names or on the absence of something, so its confidence is never high. */
  isHeuristic?: boolean;
  remediation: string;
  /** How to do that in each language. TypeScript takes JavaScript's. */
  how?: Partial<Record<Language, string>>;
  /** Code that the rule reports, and its fixed form. Tests run both. */
  example: [kind: Language | { path: string }, unsafe: string, safe: string];
}
