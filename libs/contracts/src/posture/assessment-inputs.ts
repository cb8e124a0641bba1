import { ANSWER_STATUSES, type AnswerStatus } from '#scoring';
import { Field, listOf, nested, oneOf, PageQuery, text } from '../core/index.js';
import { webUrl } from '../core/web-url.js';
import { ACT_ROLES, type ActRole, FRAMEWORK_IDS, type FrameworkId } from './frameworks.js';

export class AssessInput {
  @Field(oneOf(FRAMEWORK_IDS))
  framework_id!: FrameworkId;

  @Field(text({ max: 10_000, min: 0 }), { optional: true })
  org_context: string = '';

  @Field(listOf(text({ max: 1000 }), { max: 100 }))
  ai_use_cases!: string[];

  @Field(oneOf([...ACT_ROLES, 'both']), {
    optional: true,
    description: 'Under the EU AI Act. Default both.',
  })
  role: ActRole | 'both' = 'both';

  @Field(listOf(text({ max: 100 }), { max: 500 }), {
    optional: true,
    description: 'The assets whose scans count as evidence. Default: all.',
  })
  asset_ids?: string[];
}

export class AssessmentsQuery extends PageQuery {
  @Field(oneOf(FRAMEWORK_IDS), { optional: true })
  framework_id?: FrameworkId;
}

export class AnswerInput {
  @Field(text({ max: 50 }))
  control_id!: string;

  @Field(oneOf([...ANSWER_STATUSES, 'unanswered']), {
    description: '`unanswered` takes an answer back.',
  })
  status!: AnswerStatus | 'unanswered';

  @Field(text({ max: 4000, min: 0 }), {
    optional: true,
    description: 'Required for not_applicable.',
  })
  notes?: string;

  @Field(listOf(webUrl(), { max: 10 }), {
    optional: true,
    description: 'Kept, and never requested. So a link alone does not pass a control.',
  })
  evidence_links?: string[];
}

export class AnswersInput {
  @Field(listOf(nested(AnswerInput), { min: 1, max: 100 }))
  answers!: AnswerInput[];
}

export class AssessmentExportQuery {
  @Field(oneOf(['csv', 'html']), { optional: true, description: 'Default csv.' })
  format: 'csv' | 'html' = 'csv';
}
