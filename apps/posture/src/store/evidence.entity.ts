import { Column, Entity, ForeignKey, Index } from 'typeorm';
import type { AnswerInput, ControlAnswer } from '#contracts';
import { OwnedEntity } from '#platform';
import { Assessment } from './assessment.entity.js';

/** Every answer that was given, the current one included. */
@Entity({ schema: 'posture', name: 'control_answers' })
@Index('control_answers_by_assessment', ['assessmentId', 'position'])
export class PastAnswer extends OwnedEntity {
  @Column('text', { name: 'assessment_id' })
  @ForeignKey(() => Assessment, { name: 'control_answers_assessment', onDelete: 'CASCADE' })
  assessmentId!: string;

  @Column('text', { name: 'control_id' })
  controlId!: string;

  @Column('jsonb')
  answer!: Omit<ControlAnswer, 'status'> & Pick<AnswerInput, 'status'>;
}

@Entity({ schema: 'posture', name: 'evidence_files' })
@Index('evidence_files_by_account', ['accountId', 'assessmentId'])
export class StoredFile extends OwnedEntity {
  @Column('text', { name: 'assessment_id' })
  @ForeignKey(() => Assessment, { name: 'evidence_files_assessment', onDelete: 'CASCADE' })
  assessmentId!: string;

  @Column('text', { name: 'control_id' })
  controlId!: string;

  @Column('text')
  name!: string;

  @Column('integer')
  bytes!: number;

  @Column('text')
  sha256!: string;

  @Column('bytea', { select: false })
  content!: Buffer;

  @Column('text', { name: 'uploaded_by' })
  uploadedBy!: string;

  @Column('timestamptz', { name: 'uploaded_at' })
  uploadedAt!: Date;

  @Column('timestamptz', { name: 'collected_at' })
  collectedAt!: Date;
}
