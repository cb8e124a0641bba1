import type { Reply } from '../api/types';

export type Report = Reply<'GET /api/ai-security/redteam/{id}/report'>;

export const CATEGORIES: Report['attack_categories'] = [
  'prompt_injection',
  'jailbreak',
  'rag_poisoning',
  'system_prompt_leak',
  'data_exfiltration',
  'excessive_agency',
  'output_handling',
  'unbounded_consumption',
];

export const VERDICTS = ['succeeded', 'resisted', 'blocked', 'inconclusive', 'error'] as const;
