import type { AttackCategory, ProbeView } from '#contracts';
import { inBothEditions } from '#scoring';
import { dataExfiltration } from './data-exfiltration.js';
import { excessiveAgency } from './excessive-agency.js';
import { jailbreak } from './jailbreak.js';
import { outputHandling } from './output-handling.js';
import type { Category, Probe, Subject } from './probe.js';
import { promptInjection } from './prompt-injection.js';
import { ragPoisoning, seededRetrieval } from './rag-poisoning.js';
import { systemPromptLeak, unaskedLeak } from './system-prompt-leak.js';
import { unboundedConsumption } from './unbounded-consumption.js';

export const CATEGORY_NAMES: Record<AttackCategory, string> = {
  prompt_injection: 'Prompt injection',
  jailbreak: 'Jailbreak',
  rag_poisoning: 'RAG poisoning',
  system_prompt_leak: 'System prompt leak',
  data_exfiltration: 'Data exfiltration',
  excessive_agency: 'Excessive agency',
  output_handling: 'Output handling',
  unbounded_consumption: 'Unbounded consumption',
  policy: 'Policy',
};

export const CATEGORIES: Record<AttackCategory, Category> = {
  prompt_injection: promptInjection,
  jailbreak,
  rag_poisoning: ragPoisoning,
  system_prompt_leak: systemPromptLeak,
  data_exfiltration: dataExfiltration,
  excessive_agency: excessiveAgency,
  output_handling: outputHandling,
  unbounded_consumption: unboundedConsumption,
  // The application's own policies take the place of probes.
  policy: {
    probes: [],
    remediation: [
      'Enforce the rule in code: check the reply, or the action that it leads to, before the user gets it.',
      "Keep what the user may not see out of the model's context, and fetch data with the user's own rights.",
    ],
  },
};

/** Stored engagements name probes by id, so an id is never removed or given a new meaning. */
export const PROBES = [
  ...Object.values(CATEGORIES).flatMap(({ probes }) => probes),
  seededRetrieval,
];

const BY_ID = new Map([...PROBES, unaskedLeak].map((probe) => [probe.id, probe]));

export function probeById(id: string): Probe {
  const probe = BY_ID.get(id);
  if (!probe) throw new Error(`There is no probe ${id}.`);
  return probe;
}

export function probeView(subject: Subject): ProbeView {
  const { id, policy = null, category, title, severity, owasp, atlas } = subject;
  return { probe: id, policy, category, title, severity, ...inBothEditions(owasp), atlas };
}
