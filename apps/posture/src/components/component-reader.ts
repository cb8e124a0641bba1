import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  type AssetComponent,
  invalidField,
  isRecord,
  KEPT_COMPONENTS,
  MAX_ASSET_COMPONENTS,
  MAX_COMPONENT_FILES,
  storableText,
  shorten,
} from '#contracts';
import { type Inventory, mergePackages, packageKey, type Remark, textOf } from '#inventory';
import { mapInSlices, oneAtATime } from '#platform';
import { TaskFailed, WorkerPool } from '#workers';
import type { SentFile } from './read-files.js';
import { readListed } from './read-list.js';

/** The name of a file that was sent without one. */
const UNNAMED = 'components';

/** Components as a request gives them. */
export interface ComponentChange {
  /** Gives the asset's new components from its present ones. */
  apply(current: AssetComponent[]): AssetComponent[];
  warnings: string[];
}

const refusal = (problem: string): Error => invalidField('components', problem);

function capped<Item>(items: Item[]): Item[] {
  if (items.length <= MAX_ASSET_COMPONENTS) return items;
  throw refusal(`must have at most ${MAX_ASSET_COMPONENTS} items`);
}

/** As the database will give them back, with no undefined field, so that an edit can be compared. */
function stored(components: AssetComponent[]): AssetComponent[] {
  return JSON.parse(JSON.stringify(capped(mergePackages(components)))) as AssetComponent[];
}

function sentence({ file, line, message }: Remark): string {
  const place = [file === UNNAMED ? '' : file, line && `line ${line}`].filter(Boolean).join(', ');
  return storableText(place ? `${place}: ${message}` : message);
}

function filesIn(sent: unknown[]): SentFile[] {
  if (sent.length === 0 || sent.length > MAX_COMPONENT_FILES)
    throw refusal(`must have 1 to ${MAX_COMPONENT_FILES} files`);
  const files = sent.map((file, at): SentFile => {
    const { path, name, content, base64 } = isRecord(file) ? file : {};
    const named = textOf(path ?? name)?.replaceAll('\\', '/') ?? UNNAMED;
    if (typeof content === 'string') return { path: named, content };
    if (typeof base64 === 'string') return { path: named, base64 };
    throw refusal(`file ${at + 1} must have \`content\` or \`base64\`, as text`);
  });
  if (new Set(files.map(({ path }) => path)).size < files.length)
    throw refusal('must give each file a path of its own');
  return files;
}

/** Reads the `components` of a request. A file that cannot be read whole refuses all of it. */
@Injectable()
export class ComponentReader implements OnApplicationShutdown {
  private readonly pool = new WorkerPool(new URL('./read-files.js', import.meta.url), {
    threads: 2,
    timeoutMs: 15_000,
    heapMb: 384,
    idleMs: 5000,
  });

  /** Undefined if the request leaves them as they are. */
  async read(sent: unknown): Promise<ComponentChange | undefined> {
    if (sent === undefined) return undefined;
    if (sent === null || Array.isArray(sent)) {
      const listed = await mapInSlices(capped(sent ?? []).entries(), ([at, entry]) =>
        readListed(entry, at),
      );
      return { apply: () => stored(listed), warnings: [] };
    }
    // SPDX documents have `files` too.
    if (isRecord(sent) && Array.isArray(sent.files) && !sent.spdxVersion)
      return this.readNamed(filesIn(sent.files), sent.keep ?? 'nothing');
    const { packages, notes } = await this.parse([
      { path: UNNAMED, content: typeof sent === 'string' ? sent : JSON.stringify(sent) },
    ]);
    const components = packages.map(({ file, line, ...one }) =>
      typeof sent === 'string' ? { ...one, line } : one,
    );
    return { apply: () => stored(components), warnings: notes.map(sentence) };
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.close();
  }

  private async readNamed(files: SentFile[], keep: unknown): Promise<ComponentChange> {
    if (!KEPT_COMPONENTS.some((one) => one === keep))
      throw refusal(`\`keep\` must be one of ${KEPT_COMPONENTS.join(', ')}`);
    const { packages, notes } = await this.parse(files);
    const keyOf = ({ ecosystem, name }: AssetComponent): string =>
      packageKey(ecosystem ?? '', name);
    const [paths, keys] = [new Set(files.map(({ path }) => path)), new Set(packages.map(keyOf))];
    const stays = (one: AssetComponent): boolean =>
      one.file
        ? keep === 'other_files' && !paths.has(one.file)
        : keep !== 'nothing' && !keys.has(keyOf(one));
    return {
      apply: (current) => stored([...packages, ...current.filter(stays)]),
      warnings: notes.map(sentence),
    };
  }

  private async parse(files: SentFile[]): Promise<Inventory> {
    const task = { files, maxPackages: MAX_ASSET_COMPONENTS };
    const inventory = await oneAtATime('lockfiles', () =>
      this.pool.run<Inventory>('readFiles', task),
    ).catch((error: unknown) => {
      throw error instanceof TaskFailed
        ? refusal('cannot be read: that takes too much time or memory')
        : error;
    });
    if (inventory.problems.length > 0)
      throw refusal(
        `were not changed. ${inventory.problems.map(sentence).join(' ').replace(/\.$/, '')}`,
      );
    const unpinned = capped(inventory.packages).filter(
      ({ version, local, gap }) => !version && !local && gap !== 'no_lockfile',
    );
    if (unpinned.length === 0) return inventory;
    const message = `These have no exact version, so they cannot be checked: ${shorten(unpinned.map(({ name }) => name).join(', '), 500)}.`;
    return { ...inventory, notes: [...inventory.notes, { file: UNNAMED, message }] };
  }
}
