import { z } from 'zod';
import { AttemptView, ProbeView } from '#contracts';
import { compareRuns } from '#red-team';
import { UserError } from '../checking/exit.js';
import { readText } from '../checking/read.js';
import type { Run } from './run.js';

const MAX_BYTES = 256 * 1024 * 1024;

const SavedRun = z.object({
  engagement_id: z.string(),
  // The settings that decide what is sent. The others stay as the file has them now.
  settings: z.object({
    seed: z.int(),
    intensity: z.string(),
    search: z.boolean(),
    budget: z.int().optional(),
    attack_categories: z.array(z.string()).optional(),
  }),
  findings: z.array(ProbeView),
  attempts: z.array(AttemptView.pick({ probe: true, disguise: true, verdict: true, attack: true })),
});
export type SavedRun = z.infer<typeof SavedRun>;

export async function readSavedRun(path: string): Promise<SavedRun> {
  const text = await readText(path, MAX_BYTES).catch((error: Error) => {
    throw new UserError(`Cannot read ${path}: ${error.message}`);
  });
  try {
    return SavedRun.parse(JSON.parse(text));
  } catch {
    throw new UserError(`${path} is not a JSON report of \`bartizan redteam --config\`.`);
  }
}

export function comparedWith(saved: SavedRun, run: Run): Run {
  return {
    ...run,
    changes: compareRuns(saved, { findings: run.findings, attempts: run.attempts ?? [] }),
  };
}
