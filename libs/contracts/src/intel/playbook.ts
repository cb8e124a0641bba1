import { z } from 'zod';
import { LEVELS } from '#scoring';
import { Detections, ThreatTechnique } from './detection-rules.js';
import { Cvss, Epss } from './threats.js';

const Sentences = z.array(z.string());

export const SupportingEvidence = z.object({
  cve_id: z.string(),
  title: z.string(),
  vendor: z.string().nullable(),
  product: z.string().nullable(),
  threat_level: z.enum(LEVELS),
  priority_score: z.number(),
  provisional: z.boolean(),
  reasoning: Sentences,
  cvss: Cvss.nullable(),
  epss: Epss.nullable(),
  cwes: z.array(z.string()),
  cisa_kev: z.boolean(),
  kev_date_added: z.iso.date().nullable(),
  kev_due_date: z.iso.date().nullable(),
  kev_required_action: z.string().nullable(),
  exploited: z.boolean(),
  known_ransomware_use: z.boolean(),
  ransomware_groups: z.array(z.string()),
  fixed_versions: z.array(z.string()),
  techniques: z.array(ThreatTechnique),
  inferred: z
    .object({
      product_kind: z.string(),
      platform: z.string().nullable(),
      flaw_kind: z.string(),
      reach: z.string(),
    })
    .describe("From the record's words, CWE and vector."),
  unknown: Sentences.describe('What the loaded sources do not say.'),
  sources: z.array(z.string()),
});
export type SupportingEvidence = z.infer<typeof SupportingEvidence>;

export const Playbook = z.object({
  risk_tier: z.enum(LEVELS),
  immediate_actions: Sentences,
  detection_guidance: Sentences,
  threat_hunting_guide: z.object({
    suggested_query: z.string().describe('KQL.'),
    purpose: z.string(),
    look_for: Sentences,
    exposure_query: z.string().describe('KQL. Finds affected machines, and not attacks.'),
  }),
  soc_playbook: z.array(z.object({ stage: z.string(), action: z.string() })),
  incident_response_playbook: z.array(
    z.object({
      phase: z.string().describe('Of NIST SP 800-61 revision 2.'),
      csf_functions: z.array(z.string()).describe('What revision 3 has in its place.'),
      actions: Sentences,
    }),
  ),
  executive_advisory: z.string(),
  security_architecture_guidance: z.array(
    z.object({ tactic: z.string(), techniques: z.array(z.string()), guidance: Sentences }),
  ),
  operational_checklist: z.array(z.object({ item: z.string(), owner: z.string() })),
  references: z.array(z.object({ label: z.string(), url: z.string() })),
  detections: Detections,
  supporting_evidence: SupportingEvidence,
});
export type Playbook = z.infer<typeof Playbook>;
