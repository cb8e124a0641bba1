import { z } from 'zod';

const RuleFormat = z.enum(['sigma', 'kql', 'spl', 'yara']);

export const DetectionRule = z.object({
  id: z.string().describe('Shared by the formats of one detection.'),
  format: RuleFormat,
  title: z.string(),
  basis: z.enum(['community', 'indicator', 'heuristic']),
  log_source: z.string(),
  false_alarms: z.array(z.string()),
  text: z.string(),
  credit: z
    .object({ author: z.string(), licence: z.string(), url: z.string() })
    .optional()
    .describe('For a community rule. Keep it wherever the rule goes.'),
});
export type DetectionRule = z.infer<typeof DetectionRule>;

export const Detections = z.object({
  rules: z.array(DetectionRule).describe('Community rules first.'),
  missing: z.array(z.object({ format: RuleFormat, why: z.string() })),
});
export type Detections = z.infer<typeof Detections>;

export const ThreatTechnique = z.object({
  id: z.string(),
  name: z.string(),
  basis: z.enum(['curated', 'inferred']),
  tactics: z.array(z.string()),
});
export type ThreatTechnique = z.infer<typeof ThreatTechnique>;
