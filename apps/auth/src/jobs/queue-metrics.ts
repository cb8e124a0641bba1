import type { JobRecords, Metrics } from '#platform';

const COUNTED = ['waiting', 'running', 'failed'] as const;

/** Every replica reports the whole queue, so queries take the `max` and not the sum. */
export function reportQueues(metrics: Metrics, records: JobRecords): void {
  metrics.gauge(
    { name: 'jobs', help: 'Jobs in the queue.', labels: ['queue', 'status'] },
    async () =>
      (await records.queues()).flatMap((state) =>
        COUNTED.map((status) => ({ labels: { queue: state.queue, status }, value: state[status] })),
      ),
  );
  const help = 'How long the oldest job that is due has waited.';
  metrics.gauge({ name: 'job_overdue_seconds', help, labels: ['queue'] }, async () =>
    (await records.queues()).map(({ queue, overdueSeconds }) => ({
      labels: { queue },
      value: overdueSeconds,
    })),
  );
}
