import { defineCancellation, defineJob } from '#contracts';

export const runPipeline = defineJob<{ id: string }>('orchestrator.run', {
  retries: 8,
  timeoutSeconds: 4 * 3600,
});

export const runCancelled = defineCancellation(runPipeline);
