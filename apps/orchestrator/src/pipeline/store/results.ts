import type { EntityManager } from 'typeorm';
import type { ActiveCves, Anomaly, Detections, ThreatTechnique } from '#contracts';
import { queryRows } from '#platform';
import type { ControlHit } from '../compliance/map-controls.js';
import type { AccountPosture, Intelligence } from './published.js';

/** Each kind of result, with what its key is. */
export interface ResultKinds {
  /** One, under the empty key. */
  staleFeeds: string[];
  anomalies: Anomaly[];
  /** By visibility. */
  active: ActiveCves;
  techniques: Record<string, ThreatTechnique[]>;
  groups: Record<string, string[]>;
  controls: ControlHit[];
  intelligence: Intelligence;
  /** By visibility and CVE id. */
  hunt: Detections;
  /** By account. */
  watched: string[];
  inAssets: string[];
  /** By account, the assets whose matching or scan failed. */
  unmatched: string[];
  unscanned: string[];
  assets: Pick<AccountPosture, 'assets' | 'risks' | 'findingCounts'>;
  /** By account, and under the empty key for all together. */
  estate: AccountPosture;
}

type Kind = keyof ResultKinds;

/** The results of one run. Storing one again replaces it, so a phase can be run twice. */
export class Results {
  constructor(
    private readonly db: EntityManager,
    private readonly runId: string,
  ) {}

  async put<K extends Kind>(kind: K, byKey: Record<string, ResultKinds[K]>): Promise<void> {
    await queryRows(
      this.db,
      `INSERT INTO orchestrator.results SELECT $1, $2, key, value FROM json_each($3)
       ON CONFLICT (run_id, kind, key) DO UPDATE SET body = excluded.body`,
      [this.runId, kind, JSON.stringify(byKey)],
    );
  }

  async get<K extends Kind>(kind: K, key = ''): Promise<ResultKinds[K] | undefined> {
    return (await this.all(kind, [key])).get(key);
  }

  async all<K extends Kind>(kind: K, keys?: string[]): Promise<Map<string, ResultKinds[K]>> {
    const rows = await queryRows<{ key: string; body: ResultKinds[K] }>(
      this.db,
      `SELECT key, body FROM orchestrator.results
       WHERE run_id = $1 AND kind = $2 AND ($3::text[] IS NULL OR key = ANY($3))`,
      [this.runId, kind, keys],
    );
    return new Map(rows.map(({ key, body }) => [key, body]));
  }
}
