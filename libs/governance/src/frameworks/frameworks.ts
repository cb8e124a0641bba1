import type { FrameworkId } from '#contracts';
import { EU_AI_ACT } from './eu-ai-act.js';
import type { Framework } from './framework.js';
import { ISO_42001 } from './iso-42001.js';
import { NIST_AI_RMF } from './nist-ai-rmf.js';
import { OWASP_LLM } from './owasp-llm.js';

export const FRAMEWORKS: Record<FrameworkId, Framework> = {
  'nist-ai-rmf': NIST_AI_RMF,
  'iso-42001': ISO_42001,
  'eu-ai-act': EU_AI_ACT,
  'owasp-llm': OWASP_LLM,
};
