// Reads the advisories of some packages from one of OSV's `all.zip` files.
import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { ecosystemKey, type Fields, fieldsOf, objectsOf, packageKey, textOf } from '#inventory';
import { cachePath, readCached, replaceFile } from './cache.js';
import { Unavailable } from './download.js';

/** Raise this when `packageKey` or the index changes. */
const INDEX_VERSION = 2;
const BYTES_PER_PASS = 64 * 2 ** 20;
const MAX_RECORD_BYTES = 16 * 2 ** 20;

export interface Advisories {
  /** The records that name any of the wanted packages. */
  records: Fields[];
  /** How many the archive has for the ecosystem. */
  total: number;
  /** When the newest was modified, in milliseconds. */
  newest: number;
}

interface Index extends Omit<Advisories, 'records'> {
  stamp: string;
  /** For each member in order, the keys of its packages. */
  keys: string[][];
}

export function packageKeysOf(record: Fields): string[] {
  const keys = objectsOf(record.affected).flatMap((entry) => {
    const { ecosystem, name } = fieldsOf(entry.package);
    return typeof ecosystem === 'string' && typeof name === 'string'
      ? packageKey(ecosystem, name)
      : [];
  });
  return record.withdrawn ? [] : [...new Set(keys)];
}

/** The first run reads every record and caches an index. Later ones unpack only what they need. */
export async function readArchive(
  path: string,
  ecosystem: string,
  wanted: Set<string>,
): Promise<Advisories> {
  const { size, mtimeMs, ctimeMs } = statSync(path);
  const stamp = [INDEX_VERSION, ecosystem, size, mtimeMs, ctimeMs].join();
  const indexPath = cachePath('indexes', `${hash('sha256', resolve(path)).slice(0, 32)}.json`);
  const cached = await readCached<Index>(indexPath);
  const zip = readFileSync(path);
  const isWanted = (keys: string[] = []): boolean => keys.some((key) => wanted.has(key));
  if (cached?.stamp === stamp) {
    const records = [...recordsIn(zip, (at) => isWanted(cached.keys[at]))].map(
      ([, record]) => record,
    );
    return { records, total: cached.total, newest: cached.newest };
  }
  const index: Index = { stamp, total: 0, newest: 0, keys: [] };
  const records: Fields[] = [];
  const prefix = `${ecosystemKey(ecosystem)} `;
  for (const [at, record] of recordsIn(zip, () => true)) {
    if (isWanted((index.keys[at] = packageKeysOf(record)))) records.push(record);
    index.total += Number(index.keys[at].some((key) => key.startsWith(prefix)));
    index.newest = Math.max(index.newest, Date.parse(textOf(record.modified) ?? '') || 0);
  }
  // The index only saves time, so a cache that cannot be written is no error.
  await replaceFile(
    indexPath,
    JSON.stringify({ ...index, keys: Array.from(index.keys, (keys = []) => keys) }),
  ).catch(() => undefined);
  return { records, total: index.total, newest: index.newest };
}

export function assertZip(path: string): void {
  orCorrupt(() => unzipSync(readFileSync(path), { filter: () => false }));
}

/** Unpacks in passes, as npm's records take over half a gigabyte. Each comes with its place. */
function* recordsIn(zip: Buffer, takes: (at: number) => boolean): Generator<[number, Fields]> {
  const utf8 = new TextDecoder();
  for (let [next, isDone] = [0, false]; !isDone;) {
    const places = new Map<string, number>();
    let [at, bytes] = [-1, 0];
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (++at < next || bytes > BYTES_PER_PASS) return false;
      next = at + 1;
      if (!/(^|\/)[^./][^/]*\.json$/.test(name) || !takes(at)) return false;
      if (originalSize > MAX_RECORD_BYTES) throw new Error(`${name} is over 16 MiB`);
      bytes += originalSize;
      return Boolean(places.set(name, at));
    };
    const members = orCorrupt(() => unzipSync(zip, { filter }));
    isDone = next > at;
    for (const [name, place] of places) {
      yield [place, orCorrupt(() => fieldsOf(JSON.parse(utf8.decode(members[name]))))];
    }
  }
}

function orCorrupt<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new Unavailable(`all.zip is cut short or corrupt (${(error as Error).message})`);
  }
}
