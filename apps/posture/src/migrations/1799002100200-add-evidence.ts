import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class AddEvidence1799002100200 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE posture.assessments ADD assignments jsonb NOT NULL DEFAULT '{}';
      CREATE TABLE posture.control_answers (
        id text PRIMARY KEY,
        position bigserial,
        account_id text NOT NULL,
        assessment_id text NOT NULL
          CONSTRAINT control_answers_assessment REFERENCES posture.assessments ON DELETE CASCADE,
        control_id text NOT NULL,
        answer jsonb NOT NULL
      );
      CREATE INDEX control_answers_by_assessment ON posture.control_answers (assessment_id, position);
      INSERT INTO posture.control_answers (id, account_id, assessment_id, control_id, answer)
        SELECT 'ans_' || md5(id || key), account_id, id, key, value
        FROM posture.assessments, jsonb_each(answers)
        ORDER BY value ->> 'answered_at';
      CREATE TABLE posture.evidence_files (
        id text PRIMARY KEY,
        position bigserial,
        account_id text NOT NULL,
        assessment_id text NOT NULL
          CONSTRAINT evidence_files_assessment REFERENCES posture.assessments ON DELETE CASCADE,
        control_id text NOT NULL,
        name text NOT NULL,
        bytes integer NOT NULL,
        sha256 text NOT NULL,
        content bytea NOT NULL,
        uploaded_by text NOT NULL,
        uploaded_at timestamptz NOT NULL,
        collected_at timestamptz NOT NULL
      );
      CREATE INDEX evidence_files_by_account ON posture.evidence_files (account_id, assessment_id);
    `);
  }
}
