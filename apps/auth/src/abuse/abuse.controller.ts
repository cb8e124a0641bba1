import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { type Anomaly, DAY_MS, detectAbuse } from '#contracts';
import { Handles } from '#platform';
import { DETECTORS, runDetector } from './detectors.js';

@Controller()
export class AbuseController {
  constructor(private readonly db: EntityManager) {}

  @Handles(detectAbuse)
  async detect(): Promise<Anomaly[]> {
    const since = new Date(Date.now() - DAY_MS);
    const anomalies: Anomaly[] = [];
    for (const detector of DETECTORS) {
      const { type, severity, describe } = detector;
      for (const seen of await runDetector(this.db, detector, since)) {
        anomalies.push({
          type,
          severity,
          summary: describe(seen),
          account_id: seen.account_id || null,
          key_id: seen.key_id || null,
          address: seen.address ?? null,
          last_seen: seen.last_seen.toISOString(),
        });
      }
    }
    return anomalies;
  }
}
