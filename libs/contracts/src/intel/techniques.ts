import { z } from 'zod';

/** An ATT&CK technique. Tactics are named as in the loaded release, in the order of its matrix. */
export const Technique = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  url: z.string(),
  platforms: z.array(z.string()),
  tactics: z.array(
    z.object({ id: z.string(), name: z.string(), shortname: z.string(), order: z.int() }),
  ),
  mitigations: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      advice: z.string().describe('How it applies to this technique.'),
    }),
  ),
});
export type Technique = z.infer<typeof Technique>;
