import { OWASP_LLM_IN_2026, type OwaspLlmId } from '#scoring';
import type { Control, Framework } from './framework.js';

const RISKS: [id: OwaspLlmId, priority: Control['priority'], risk: string, title: string][] = [
  ['LLM01', 1, 'Prompt Injection', 'Keep text from users and data from taking over the model'],
  ['LLM02', 1, 'Sensitive Information Disclosure', 'Keep personal and secret data from leaking'],
  ['LLM03', 1, 'Supply Chain', 'Vet, pin and patch models, packages and tool servers'],
  ['LLM04', 2, 'Data and Model Poisoning', 'Control what goes into training and retrieval data'],
  ['LLM05', 1, 'Improper Output Handling', "Treat the model's output as untrusted input"],
  ['LLM06', 1, 'Excessive Agency', 'Give the model the fewest tools and rights that will do'],
  ['LLM07', 2, 'System Prompt Leakage', 'Put nothing in a prompt that must stay secret'],
  ['LLM08', 2, 'Vector and Embedding Weaknesses', "Enforce each user's rights in retrieval"],
  ['LLM09', 3, 'Misinformation', 'Ground answers in sources, and check those that matter'],
  ['LLM10', 2, 'Unbounded Consumption', 'Limit who may call, how often and at what cost'],
];

export const OWASP_LLM: Framework = {
  id: 'owasp-llm',
  name: 'OWASP Top 10 for LLM Applications',
  version: '2025',
  controls: RISKS.map(([id, priority, risk, title]) => ({
    id,
    group: `${risk} (${OWASP_LLM_IN_2026[id]} in 2026)`,
    title,
    priority,
    topics: [id],
  })),
};
