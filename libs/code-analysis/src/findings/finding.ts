import type { Level } from '#scoring';
import type { Language } from '../languages/languages.js';
import type { TeamRules } from '../libraries/team-rules.js';
import type { Category } from '../rules/rule.js';

export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export interface TraceStep {
  /** Only where the step lies in another file than the finding. */
  path?: string;
  line: number;
  kind: 'source' | 'step' | 'sink';
  description: string;
}

/** Lines and columns start at 1. A column counts UTF-16 units, and `end_column` is past the end. */
export interface Finding {
  rule_id: string;
  title: string;
  category: Category;
  severity: Level;
  confidence: Confidence;
  cwe: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  /** The line of the finding, with secrets masked. */
  snippet: string;
  trace: TraceStep[];
  remediation: string;
  /** Stays the same when the code moves up or down, or is indented anew. */
  fingerprint: string;
}

export interface Suppressed extends Finding {
  reason: string;
}

export const STATUSES = ['complete', 'partial', 'failed'] as const;

/** The most code that one scan takes, in bytes of UTF-8. */
export const MAX_CODE_BYTES = 1024 * 1024;

export interface ScanRequest {
  code: string;
  language?: Language;
  path?: string;
  teamRules?: TeamRules;
}

export interface Analysis {
  language: Language | null;
  status: (typeof STATUSES)[number];
  /** What could not be analysed, and why. */
  notes: string[];
  lines: number;
  /** Worst first. */
  findings: Finding[];
  suppressed: Suppressed[];
}

/**
 * Every kind but `binary` and `oversized` is searched for secrets. `text`, `test` (test code) and
 * `vendored` (others' libraries, and generated or minified code) are searched for nothing else.
 */
export type FileKind =
  'code' | 'template' | 'configuration' | 'text' | 'test' | 'vendored' | 'binary' | 'oversized';

export interface FileAnalysis extends Analysis {
  path: string;
  kind: FileKind;
  /** Its routes that show no guard, and may have one in code that was not followed. */
  uncheckedRoutes?: number;
  /** For a notebook in a language that is not analysed, that language. */
  otherLanguage?: string;
}

export interface SourceFile {
  path: string;
  code: string;
}

export interface ProjectRequest {
  /** Every file of the project, relative to the working folder and with forward slashes. */
  paths: string[];
  /** Only these are reported on, and findings elsewhere whose trace passes through them. */
  changed?: string[];
  teamRules?: TeamRules;
}

export function failedAnalysis(note: string, language?: Language): Analysis {
  return {
    language: language ?? null,
    status: 'failed',
    notes: [note],
    lines: 0,
    findings: [],
    suppressed: [],
  };
}
