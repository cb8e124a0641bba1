import { CHOICES } from '../../../generated/choices';
import type { Reply } from '../../api/types';

export type Report = Reply<'GET /api/ai-security/redteam/{id}/report'>;

export const CATEGORIES = CHOICES['EngageInput.attack_categories'];

export const VERDICTS = CHOICES['GET /api/ai-security/redteam/{id}/attempts?verdict'];

export type Policy = Reply<'GET /api/ai-security/assets/{id}'>['policies'][number];

export type Condition = Policy['broken_if'][number];
