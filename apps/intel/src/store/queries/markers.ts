import type { EntityManager } from 'typeorm';
import { queryRows, randomBase62 } from '#platform';
import type { Marker } from '../entities/marker.entity.js';
import { currentRevisions } from './revisions.js';

const READ_MARKER = 'SELECT value FROM intel.markers WHERE name = $1';

export async function readMarker(db: EntityManager, name: string): Promise<string> {
  return (await queryRows<Marker>(db, READ_MARKER, [name]))[0]?.value ?? '';
}

export async function setMarker(db: EntityManager, name: string, value: string): Promise<void> {
  const sql =
    'INSERT INTO intel.markers VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2';
  await queryRows(db, sql, [name, value]);
}

/** Random and not counted, so that a revision which was rolled back never comes again. */
export function newRevision(db: EntityManager, name: string): Promise<void> {
  return setMarker(db, name, randomBase62(12));
}

/** A value that is made from stored data, and made again when any replica has changed that data. */
export class RevisionCache<Value> {
  private cached?: { revision: string; value: Value };

  constructor(
    private readonly marker: string,
    private readonly make: (db: EntityManager) => Promise<Value>,
  ) {}

  /** It is also made again when `period` is another. */
  async current(db: EntityManager, period = ''): Promise<Value> {
    const revision = `${(await currentRevisions(db)).markers[this.marker] ?? ''} ${period}`;
    if (this.cached?.revision === revision) return this.cached.value;
    const value = await this.make(db);
    this.cached = { revision, value };
    return value;
  }
}

export const DIRECTORY_REVISION = 'directory';
export const MAPPINGS_REVISION = 'mappings';
export const WARNING_LISTS_REVISION = 'warning-lists';
export const INDICATORS_LAST_CHANGE = 'indicators-last-change';
export const OPERATOR_RULES_REVISION = 'operator-rules';
