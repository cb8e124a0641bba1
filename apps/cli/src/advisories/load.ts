import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type AdvisoryRecord, groupBy, knownEcosystem, readOsv } from '#inventory';
import { type Advisories, packageKeysOf, readArchive } from './archive.js';
import { Unavailable } from './download.js';
import { type Mirrored, OsvMirror } from './osv-mirror.js';

/** A copy that could not be updated for this long no longer shows that anything is clean. */
const STALE_DAYS = 7;

export interface EcosystemAdvisories {
  byPackage: Map<string, AdvisoryRecord[]>;
  total: number;
  /** The day of the newest record, if they have dates. */
  newest: string | null;
  /** Why a cached copy was used as it was. */
  outdated?: { message: string; isStale: boolean };
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** From a folder in OSV's bulk layout, or else downloaded. Throws Unavailable if there are none. */
export async function loadAdvisories(
  ecosystem: string,
  wanted: Set<string>,
  folder: string | undefined,
): Promise<EcosystemAdvisories> {
  if (!knownEcosystem(ecosystem)) throw new Unavailable('this ecosystem is not supported');
  const loaded: Advisories & Partial<Mirrored> = folder
    ? await inFolder(folder, ecosystem, wanted)
    : await new OsvMirror(ecosystem).read(wanted);
  const { records, total, newest, checkedAt = 0, failure } = loaded;
  if (total === 0) throw new Unavailable(`its all.zip holds no advisory for ${ecosystem}`);
  const pairs = records.flatMap((record) => {
    const advisory = { id: String(record.id), body: readOsv(String(record.id), record) };
    return packageKeysOf(record).map((key) => ({ key, advisory }));
  });
  const groups = [...groupBy(pairs, ({ key }) => key)];
  return {
    byPackage: new Map(groups.map(([key, own]) => [key, own.map(({ advisory }) => advisory)])),
    total,
    newest: newest > 0 ? dayOf(newest) : null,
    outdated: failure
      ? {
          message: `The advisories of ${ecosystem} are as of ${dayOf(checkedAt)}, and could not be updated: ${failure}.`,
          isStale: Date.now() - checkedAt > STALE_DAYS * 86_400_000,
        }
      : undefined,
  };
}

function inFolder(folder: string, ecosystem: string, wanted: Set<string>): Promise<Advisories> {
  // The second is where osv-scanner keeps its own copies.
  const paths = [folder, join(folder, 'osv-scanner')].map((base) =>
    join(base, ecosystem, 'all.zip'),
  );
  const path = paths.find((one) => existsSync(one));
  if (!path) throw new Unavailable(`there is no ${paths[0]}`);
  return readArchive(path, ecosystem, wanted);
}
