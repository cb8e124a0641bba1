import { defineCancellation, defineJob } from '#contracts';

export const RUN_RETRIES = 8;

/** Holds the id alone. The target and its credential are fetched when the job runs. */
export const runEngagement = defineJob<{ id: string }>('redteam.run', {
  retries: RUN_RETRIES,
  timeoutSeconds: 4 * 3600,
});

export const runCancelled = defineCancellation(runEngagement);
