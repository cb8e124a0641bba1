import type { AttackCategory, ProbeView } from '#contracts';
import { inBothEditions } from '#scoring';
import { dataExfiltration } from './data-exfiltration.js';
import { excessiveAgency } from './excessive-agency.js';
import { jailbreak } from './jailbreak.js';
import { outputHandling } from './output-handling.js';
import type { Category, Probe } from './probe.js';
import { promptInjection } from './prompt-injection.js';
import { ragPoisoning, seededRetrieval } from './rag-poisoning.js';
import { systemPromptLeak } from './system-prompt-leak.js';
import { unboundedConsumption } from './unbounded-consumption.js';

export const CATEGORIES: Record<AttackCategory, Category> = {
  prompt_injection: promptInjection,
  jailbreak,
  rag_poisoning: ragPoisoning,
  system_prompt_leak: systemPromptLeak,
  data_exfiltration: dataExfiltration,
  excessive_agency: excessiveAgency,
  output_handling: outputHandling,
  unbounded_consumption: unboundedConsumption,
};

/** Stored engagements name probes by id, so an id is never removed or given a new meaning. */
export const PROBES = [
  ...Object.values(CATEGORIES).flatMap(({ probes }) => probes),
  seededRetrieval,
];

const BY_ID = new Map(PROBES.map((probe) => [probe.id, probe]));

export function probeById(id: string): Probe {
  const probe = BY_ID.get(id);
  if (!probe) throw new Error(`There is no probe ${id}.`);
  return probe;
}

export function probeView({ id, category, title, severity, owasp, atlas }: Probe): ProbeView {
  return { probe: id, category, title, severity, ...inBothEditions(owasp), atlas };
}
