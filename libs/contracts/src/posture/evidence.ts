import { z } from 'zod';
import { ANSWER_STATUSES } from '#scoring';
import {
  type AccountCaller,
  deadline,
  defineMessage,
  Field,
  type FieldType,
  OWNER_FILTER,
  PageQuery,
  text,
  timestamp,
  type TriageOwner,
} from '../core/index.js';
import type { AssessmentDetail, AssessmentRef, EvidenceFile } from './assessments.js';

export const MAX_EVIDENCE_BYTES = 5 * 1024 * 1024;

const controlId = text({ max: 50 });

/** People write `Art. 4`, `art 4` or `4`. */
export function isSameControl(one: string, other: string): boolean {
  const spelling = (id: string): string => id.toLowerCase().replace(/\s|^art\.?/g, '');
  return spelling(one) === spelling(other);
}

function fileName(): FieldType {
  const base = text({ max: 200 });
  // Control and direction marks could make one kind of file look like another.
  const isPlain = (name: unknown): boolean => !/[/\\\p{Cc}\p{Bidi_Control}]/u.test(name as string);
  return {
    ...base,
    problem: (name) =>
      base.problem(name) ??
      (isPlain(name) ? null : "must be a file's name, with no folder or control character"),
  };
}

function fileContent(): FieldType {
  return {
    // The base64 command breaks its lines.
    coerce: (sent) => (typeof sent === 'string' ? sent.replace(/[\r\n]/g, '') : sent),
    problem(sent) {
      if (typeof sent !== 'string' || sent === '') return 'must be a file in base64, and not empty';
      const bytes = Buffer.from(sent, 'base64');
      if (bytes.length > MAX_EVIDENCE_BYTES)
        return `must be a file of at most 5 MiB (${MAX_EVIDENCE_BYTES} bytes)`;
      return bytes.toString('base64') === sent ? null : 'must be base64';
    },
    schema: { type: 'string', format: 'byte' },
  };
}

/** What is left out stays as it is. */
export class AssignmentInput {
  @Field(controlId)
  control_id!: string;

  @Field(text({ max: 254 }), { ...OWNER_FILTER, nullable: true })
  owner?: string | null;

  @Field(deadline(), { optional: true, nullable: true })
  due_at?: string | null;
}

export class EvidenceFileInput {
  @Field(controlId)
  control_id!: string;

  @Field(fileName())
  name!: string;

  @Field(fileContent(), { description: 'Up to 5 MiB, once decoded.' })
  base64!: string;

  @Field(timestamp(), {
    optional: true,
    description: 'When the evidence was made. It counts for a year from then. Default: now.',
  })
  collected_at?: string;
}

export class AnswerHistoryQuery extends PageQuery {
  @Field(controlId, { optional: true })
  control_id?: string;
}

export const AnswerHistory = z.object({
  answers: z.array(
    z.object({
      control_id: z.string(),
      status: z.enum([...ANSWER_STATUSES, 'unanswered']),
      notes: z.string(),
      evidence_links: z.array(z.string()),
      answered_at: z.iso.datetime(),
      answered_by: z.string(),
      answered_by_name: z
        .string()
        .describe("An email address, a service key's label, or `provider`."),
    }),
  ),
  next_cursor: z.string().nullable(),
});
export type AnswerHistory = z.infer<typeof AnswerHistory>;

export interface AssessedAsset {
  id: string;
  name: string;
  scanId: string | null;
}

type FileRef = AssessmentRef & { fileId: string };
const READ = { read: true };

export const assignControl = defineMessage<
  AssessmentRef & { controlId: string; owner?: TriageOwner | null; dueAt?: string | null },
  AssessmentDetail
>('posture', 'assign-control');

export const listAnswers = defineMessage<
  { caller: AccountCaller; id: string; query: AnswerHistoryQuery },
  AnswerHistory
>('posture', 'list-answers', READ);

export const attachEvidence = defineMessage<
  AssessmentRef & { userId: string; input: EvidenceFileInput },
  EvidenceFile
>('posture', 'attach-evidence', { timeoutMs: 30_000 });

export const getEvidenceFile = defineMessage<FileRef, EvidenceFile & { base64: string }>(
  'posture',
  'get-evidence-file',
  { ...READ, timeoutMs: 30_000 },
);

export const deleteEvidenceFile = defineMessage<FileRef, EvidenceFile>(
  'posture',
  'delete-evidence-file',
);

/** The assets whose scans are the assessment's evidence. */
export const listAssessedAssets = defineMessage<AssessmentRef, AssessedAsset[]>(
  'posture',
  'list-assessed-assets',
  READ,
);
