import { poolOf } from '../database/sql.js';
import { productVersion } from '../version.js';
import type { Platform } from './platform.js';

/** The gauges that every process has. */
export function reportHealth(platform: Platform): void {
  const { metrics, database } = platform;
  metrics.gauge({ name: 'info', help: 'Always 1.', labels: ['version'] }, () => [
    { labels: { version: productVersion() }, value: 1 },
  ]);
  metrics.gauge(
    { name: 'dependency_up', help: '1 if it answers this process.', labels: ['dependency'] },
    async () =>
      Object.entries(await platform.dependencies()).map(([dependency, isUp]) => ({
        labels: { dependency },
        value: Number(isUp),
      })),
  );
  if (!database) return;
  metrics.gauge({ name: 'database_waiting', help: 'Queries waiting for a connection.' }, () => [
    { value: poolOf(database.dataSource).queriesWaiting },
  ]);
}
