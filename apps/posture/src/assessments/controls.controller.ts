import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  answerControls,
  type AnswerHistory,
  type AssessmentDetail,
  assignControl,
  describeMakers,
  listAnswers,
  makerName,
  type RequestOf,
} from '#contracts';
import { Bus, Handles, newestFirst, newId } from '#platform';
import { Assessment } from '../store/assessment.entity.js';
import { PastAnswer } from '../store/evidence.entity.js';
import { controlNamed, signedAnswers, withAnswers } from './answers.js';
import { findAssessment, lockAssessment, readAssessment } from './assessment-store.js';

/** An assessment's use cases cannot be edited, so its controls are known before any transaction. */
@Controller()
export class ControlsController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(answerControls)
  async answer(request: RequestOf<typeof answerControls>): Promise<AssessmentDetail> {
    const { accountId, id, userId, input } = request;
    const given = signedAnswers(await readAssessment(this.db, request), input.answers, userId);
    await this.db.transaction(async (db) => {
      const answers = withAnswers(await lockAssessment(db, request), given);
      await db.update(Assessment, id, { answers, updatedAt: new Date() });
      await db.insert(
        PastAnswer,
        given.map((each) => ({ ...each, id: newId('ans'), accountId, assessmentId: id })),
      );
    });
    return readAssessment(this.db, request);
  }

  @Handles(assignControl)
  async assign(request: RequestOf<typeof assignControl>): Promise<AssessmentDetail> {
    const controlId = controlNamed(await readAssessment(this.db, request), request.controlId);
    await this.db.transaction(async (db) => {
      const { assignments } = await lockAssessment(db, request);
      const {
        owner = assignments[controlId]?.owner ?? null,
        dueAt = assignments[controlId]?.due_at ?? null,
      } = request;
      assignments[controlId] = { owner, due_at: dueAt };
      await db.update(Assessment, request.id, { assignments, updatedAt: new Date() });
    });
    return readAssessment(this.db, request);
  }

  @Handles(listAnswers)
  async history({ caller, id, query }: RequestOf<typeof listAnswers>): Promise<AnswerHistory> {
    const ref = { accountId: caller.accountId, id };
    await findAssessment(this.db, ref);
    const controlId =
      query.control_id && controlNamed(await readAssessment(this.db, ref), query.control_id);
    const page = await newestFirst(
      this.db,
      PastAnswer,
      'position',
      { assessmentId: id, ...(controlId && { controlId }) },
      query,
    );
    const makers = await this.bus.send(describeMakers, {
      caller,
      ids: page.rows.map(({ answer }) => answer.answered_by),
    });
    const answers = page.rows.map(({ controlId: control_id, answer }) => {
      const maker = makers[answer.answered_by];
      return {
        control_id,
        ...answer,
        answered_by_name: maker ? makerName(maker) : answer.answered_by,
      };
    });
    return { answers, next_cursor: page.nextCursor };
  }
}
