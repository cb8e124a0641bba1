import { productVersion } from '../common/version.js';
import type { Database } from '../database/database.js';
import { poolOf } from '../database/sql.js';
import type { Metrics } from '../observability/metrics.js';

/** The gauges that every process has. */
export function reportHealth(
  metrics: Metrics,
  dependencies: () => Promise<Record<string, boolean>>,
  database?: Database,
): void {
  metrics.gauge({ name: 'info', help: 'Always 1.', labels: ['version'] }, () => [
    { labels: { version: productVersion() }, value: 1 },
  ]);
  metrics.gauge(
    { name: 'dependency_up', help: '1 if it answers this process.', labels: ['dependency'] },
    async () =>
      Object.entries(await dependencies()).map(([dependency, isUp]) => ({
        labels: { dependency },
        value: Number(isUp),
      })),
  );
  if (!database) return;
  metrics.gauge({ name: 'database_waiting', help: 'Queries waiting for a connection.' }, () => [
    { value: poolOf(database.dataSource).queriesWaiting },
  ]);
}
