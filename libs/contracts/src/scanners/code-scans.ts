import { z } from 'zod';
import {
  CATEGORIES,
  CONFIDENCES,
  type Language,
  LANGUAGE_ALIASES,
  LANGUAGES,
  STATUSES,
} from '#code-analysis';
import { CODE_GRADES, LEVELS } from '#scoring';
import { type Caller, defineMessage, Field, type FieldType, oneOf, text } from '../core/index.js';

/** A form's empty choice, like `auto`, asks for detection. */
function language(): FieldType {
  const known = oneOf(LANGUAGES, LANGUAGE_ALIASES);
  const isUnset = (value: unknown): boolean =>
    typeof value === 'string' && /^(auto)?$/i.test(value.trim());
  return { ...known, coerce: (value) => (isUnset(value) ? undefined : known.coerce(value)) };
}

/** Its size is refused with 413 by the route, not here with 400. */
function sourceCode(): FieldType {
  const base = text({ max: Infinity, verbatim: true });
  const isBlank = (value: unknown): boolean => typeof value === 'string' && value.trim() === '';
  return {
    ...base,
    problem: (value) => (isBlank(value) ? 'must not be empty' : base.problem(value)),
    schema: { type: 'string', minLength: 1 },
  };
}

export class CodeScanInput {
  @Field(sourceCode(), { description: 'At most 1 MiB in UTF-8. It is neither stored nor logged.' })
  code!: string;

  @Field(language(), {
    optional: true,
    description: 'Also a full name or a file extension. Detected when absent.',
  })
  language?: Language;

  @Field(text({ min: 0, max: 1000 }), {
    optional: true,
    description: "The file's path, for its language and for fingerprints.",
  })
  path?: string;

  @Field(text({ min: 0, max: 10_000 }), {
    optional: true,
    description: 'What the code is for. It does not change the findings.',
  })
  context?: string;
}

const aboutRule = {
  rule_id: z.string(),
  title: z.string(),
  category: z.enum(CATEGORIES),
  severity: z.enum(LEVELS),
  cwe: z.string(),
  remediation: z.string(),
};

const CodeFinding = z.object({
  ...aboutRule,
  confidence: z.enum(CONFIDENCES),
  line: z.int(),
  column: z.int(),
  end_line: z.int(),
  end_column: z.int(),
  snippet: z.string().describe('The line, with secrets masked.'),
  trace: z.array(
    z.object({ line: z.int(), kind: z.enum(['source', 'step', 'sink']), description: z.string() }),
  ),
  fingerprint: z.string(),
});

export const CodeScanResult = z.object({
  ok: z.literal(true).describe('The request was served. `analysis` tells how much was analysed.'),
  risk_grade: z.enum(CODE_GRADES),
  risk_score: z.int(),
  provisional: z.boolean(),
  language: z.enum(LANGUAGES).nullable(),
  analysis: z.object({ status: z.enum(STATUSES), notes: z.array(z.string()), lines: z.int() }),
  gated: z.boolean(),
  findings: z.array(CodeFinding),
  tier: z.string().optional().describe('STARTER and above, in lower case.'),
  suppressed: z
    .array(CodeFinding.extend({ reason: z.string() }))
    .optional()
    .describe('STARTER and above.'),
  locked_count: z.int().optional().describe('When gated.'),
  upgrade: z.object({ price: z.string(), url: z.string() }).optional().describe('When gated.'),
});
export type CodeScanResult = z.infer<typeof CodeScanResult>;

export const CodePatterns = z.object({
  total_rules: z.int(),
  categories: z.array(z.enum(CATEGORIES)),
  languages: z.array(z.enum(LANGUAGES)),
  patterns: z.array(
    z.object({
      ...aboutRule,
      example: z.object({
        language: z.enum(LANGUAGES).optional().describe('For code'),
        path: z.string().optional().describe('For a settings file, in place of `language`'),
        unsafe: z.string(),
        safe: z.string(),
      }),
    }),
  ),
});
export type CodePatterns = z.infer<typeof CodePatterns>;

export interface CodeScanRequest {
  caller: Caller;
  input: Omit<CodeScanInput, 'context'>;
}

export const scanCode = defineMessage<CodeScanRequest, CodeScanResult>('scanners', 'scan-code', {
  timeoutMs: 60_000,
});

export const listCodePatterns = defineMessage<null, CodePatterns>(
  'scanners',
  'list-code-patterns',
  { read: true },
);
