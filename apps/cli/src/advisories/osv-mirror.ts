// Keeps a copy of one ecosystem's advisories: OSV's archive, and the records that have changed since.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { json, text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { type Fields, fieldsOf } from '#inventory';
import { type Advisories, assertZip, packageKeysOf, readArchive } from './archive.js';
import { cachePath, readCached, replaceFile } from './cache.js';
import { type Download, download, Unavailable } from './download.js';

const OSV_URL = 'https://storage.googleapis.com/osv-vulnerabilities';
/** Past this many changes, the whole archive is the lighter download. */
const MAX_SINGLE_FILES = 1000;
const MAX_CHANGES_KEPT = 5000;
/** A record can be exported some time after the time that it bears. */
const OVERLAP_MS = 2 * 3600_000;

interface State {
  checkedAt: number;
  /** When the newest record of the archive was modified. */
  newest: number;
  etag?: string;
  /** By id. The record is null if it is gone. */
  changes: Record<string, { time: number; record: Fields | null }>;
}

export interface Mirrored extends Advisories {
  checkedAt: number;
  /** Why the copy could not be brought up to date. */
  failure?: string;
}

export class OsvMirror {
  private readonly url: string;
  private readonly archive: string;
  private readonly stateFile: string;

  constructor(private readonly ecosystem: string) {
    const base = (process.env.BARTIZAN_FEED_OSV_URL || OSV_URL).replace(/\/$/, '');
    this.url = `${base}/${encodeURIComponent(ecosystem)}`;
    this.archive = cachePath('osv', ecosystem, 'all.zip');
    this.stateFile = cachePath('osv', ecosystem, 'state.json');
  }

  async read(wanted: Set<string>): Promise<Mirrored> {
    const stored = existsSync(this.archive) ? await readCached<State>(this.stateFile) : null;
    let [state, failure]: [State | null, string | undefined] = [stored, undefined];
    try {
      state = (stored && (await this.update(stored))) ?? (await this.replace());
      await replaceFile(this.stateFile, JSON.stringify(state));
    } catch (error) {
      failure = (error as Error).message;
    }
    if (!state) throw new Unavailable(failure);
    const { changes, checkedAt } = state;
    const { records, total, newest } = await readArchive(
      this.archive,
      this.ecosystem,
      wanted,
    ).catch(async (error: unknown) => {
      await rm(this.stateFile, { force: true });
      throw error;
    });
    const changed = Object.values(changes)
      .flatMap(({ record }) => (record ? [record] : []))
      .filter((record) => packageKeysOf(record).some((key) => wanted.has(key)));
    return {
      records: [...records.filter(({ id }) => !Object.hasOwn(changes, String(id))), ...changed],
      total,
      newest: Object.values(changes).reduce((latest, { time }) => Math.max(latest, time), newest),
      checkedAt,
      failure,
    };
  }

  private async replace(): Promise<State> {
    const { body } = (await download(`${this.url}/all.zip`)) as Download;
    console.error(`Downloading the advisories of ${this.ecosystem}...`);
    const draft = `${this.archive}.${process.pid}`;
    try {
      await replaceFile(draft, body);
      // An error page must not take the place of a good copy.
      assertZip(draft);
      await rename(draft, this.archive);
    } finally {
      await rm(draft, { force: true });
    }
    const { newest } = await readArchive(this.archive, this.ecosystem, new Set());
    return { checkedAt: Date.now(), newest: Math.min(newest, Date.now()), changes: {} };
  }

  /** Null if so much has changed that the archive should be downloaded again. */
  private async update(state: State): Promise<State | null> {
    const list = await download(`${this.url}/modified_id.csv`, { etag: state.etag });
    if (!list) return { ...state, checkedAt: Date.now() };
    const listed = (await text(list.body)).split('\n').flatMap((line) => {
      const [modified = '', id] = line.trim().split(',');
      const time = Date.parse(modified);
      return id && !Number.isNaN(time) ? { id, time } : [];
    });
    if (listed.length === 0) throw new Unavailable('the reply is not a list of changes to OSV');
    const changes = { ...state.changes };
    const due = listed.filter(
      ({ id, time }) => time > state.newest - OVERLAP_MS && changes[id]?.time !== time,
    );
    if (due.length > MAX_SINGLE_FILES || Object.keys(changes).length > MAX_CHANGES_KEPT)
      return null;
    await pLimit(8).map(due, async ({ id, time }) => {
      const mayBeGone = Date.now() - time > OVERLAP_MS;
      const file = await download(`${this.url}/${encodeURIComponent(id)}.json`, { mayBeGone });
      const record = file && fieldsOf(await json(file.body));
      if (record && record.id !== id)
        throw new Unavailable(`the reply for ${id} is not that record`);
      changes[id] = { time, record };
    });
    return { ...state, checkedAt: Date.now(), etag: list.etag, changes };
  }
}
