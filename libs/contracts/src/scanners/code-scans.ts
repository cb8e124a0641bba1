import { posix } from 'node:path';
import { z } from 'zod';
import {
  CATEGORIES,
  CONFIDENCES,
  type Language,
  LANGUAGE_ALIASES,
  LANGUAGES,
  type SourceFile,
  STATUSES,
} from '#code-analysis';
import { CODE_GRADES, LEVELS } from '#scoring';
import {
  type Caller,
  defineMessage,
  Field,
  type FieldType,
  listOf,
  nested,
  oneOf,
  text,
} from '../core/index.js';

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

export const MAX_SCAN_FILES = 500;

/** Imports are resolved against these paths, so each file has one spelling. */
function filePath(): FieldType {
  const base = text({ max: 300 });
  return {
    ...base,
    coerce(sent) {
      const value = base.coerce(sent);
      return value && typeof value === 'string'
        ? posix.normalize(value.replaceAll('\\', '/'))
        : value;
    },
  };
}

class CodeFileInput {
  @Field(filePath(), {
    description: "From the project's root. It tells the language and resolves imports.",
  })
  path!: string;

  @Field({ ...text({ min: 0, max: Infinity, verbatim: true }), schema: { type: 'string' } })
  code!: string;
}

function codeFiles(): FieldType {
  const list = listOf(nested(CodeFileInput), { min: 1, max: MAX_SCAN_FILES });
  const repeated = (files: CodeFileInput[]): string | null => {
    const paths = files.map(({ path }) => path);
    const at = paths.findIndex((path, index) => path && paths.indexOf(path) < index);
    return at < 0 ? null : `item ${at + 1} has the path of an earlier one`;
  };
  return { ...list, problem: (value) => list.problem(value) ?? repeated(value as CodeFileInput[]) };
}

export class CodeScanInput {
  @Field(sourceCode(), {
    optionalIf: ({ files }) => files !== undefined,
    description:
      'Required without `files`. At most 1 MiB in UTF-8. It is neither stored nor logged.',
  })
  code?: string;

  @Field(codeFiles(), {
    optional: true,
    description:
      'In place of `code`: files that are scanned as one project, with 1 MiB of code in all.',
  })
  files?: CodeFileInput[];

  @Field(language(), {
    optional: true,
    description: 'Of `code`. Also a full name or a file extension. Detected when absent.',
  })
  language?: Language;

  @Field(text({ min: 0, max: 1000 }), {
    optional: true,
    description: 'The path of `code`, for its language and for fingerprints.',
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
  path: z.string().optional().describe('When `files` were sent.'),
  line: z.int(),
  column: z.int(),
  end_line: z.int(),
  end_column: z.int(),
  snippet: z.string().describe('The line, with secrets masked.'),
  trace: z.array(
    z.object({
      path: z.string().optional().describe('Where the step is in another file than the finding.'),
      line: z.int(),
      kind: z.enum(['source', 'step', 'sink']),
      description: z.string(),
    }),
  ),
  fingerprint: z.string(),
});

export const CodeScanResult = z.object({
  ok: z.literal(true).describe('The request was served. `analysis` tells how much was analysed.'),
  risk_grade: z.enum(CODE_GRADES),
  risk_score: z.int(),
  provisional: z.boolean(),
  language: z.enum(LANGUAGES).nullable().describe('Of several, the one with the most lines.'),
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
        language: z.enum([...LANGUAGES, 'settings']),
        path: z.string().optional().describe('The name of a settings file'),
        unsafe: z.string(),
        safe: z.string(),
      }),
    }),
  ),
});
export type CodePatterns = z.infer<typeof CodePatterns>;

export interface CodeScanRequest {
  caller: Caller;
  input: { code: string; language?: Language; path?: string } | { files: SourceFile[] };
}

export const scanCode = defineMessage<CodeScanRequest, CodeScanResult>('scanners', 'scan-code', {
  timeoutMs: 60_000,
});

export const listCodePatterns = defineMessage<null, CodePatterns>(
  'scanners',
  'list-code-patterns',
  { read: true },
);
