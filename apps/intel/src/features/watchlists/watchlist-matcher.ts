import type { EntityManager } from 'typeorm';
import type { Component } from '#contracts';
import { mapInSlices, queryRows } from '#platform';
import type { Claim } from '../../records/claim.js';
import { addTo } from '../../records/field-readers.js';
import type { WatchEntry } from '../../store/entities/watchlist.entity.js';
import { matchAdvisories } from '../advisories/match.js';
import type { Vendors } from '../vendors/vendors.service.js';
import { WatchedName } from './watched-name.js';

/** The products and versions that a threat affects, as `intel.threats` indexes them. */
export interface AffectedProducts {
  tags: string[];
  versions: Claim['versions'] | null;
}

export function affectedProductsOf(
  db: EntityManager,
  ids: string[],
): Promise<(AffectedProducts & { id: string })[]> {
  const sql = `
    SELECT id, versions, ARRAY(
      SELECT tag FROM unnest(tsvector_to_array(search)) tag WHERE starts_with(tag, '@')) AS tags
    FROM intel.threats WHERE id = ANY($1)`;
  return queryRows(db, sql, [ids]);
}

export function componentOf({
  ecosystem = '',
  package: name = '',
  version,
}: WatchEntry): Component {
  return { ecosystem, name, version: version ?? null };
}

export async function packageCves(db: EntityManager, packages: Component[]): Promise<Set<string>> {
  const cves = new Set<string>();
  const matches = new Set(await matchAdvisories(db, packages));
  await mapInSlices(matches, ({ hits, undecided }) => {
    for (const { id } of [...hits, ...undecided]) cves.add(id);
  });
  return cves;
}

/** Entries of watchlists, indexed so that testing a threat costs no more for a longer list. */
export class WatchlistMatcher {
  readonly packages: Component[] = [];
  private readonly byName = new Map<string, WatchedName>();
  /** By product key, or for a name with no product by vendor tag. */
  private readonly byTag = new Map<string, WatchedName[]>();

  private readonly byWholeTag = new Map<string, WatchedName[]>();

  static async of(entries: WatchEntry[], vendors: Vendors): Promise<WatchlistMatcher> {
    const watch = new WatchlistMatcher();
    await mapInSlices(entries, (entry) => watch.add(entry, vendors));
    return watch;
  }

  /** Leaves out the names of vendors that no source knows. */
  get names(): WatchedName[] {
    return [...this.byName.values()].filter(({ vendors }) => vendors?.length !== 0);
  }

  nameOf({ vendor, product }: WatchEntry): WatchedName | undefined {
    return this.byName.get(JSON.stringify([vendor, product]));
  }

  /** By vendor and product. Packages are matched against advisories. */
  includes({ tags, versions }: AffectedProducts): boolean {
    const named = new Set([
      ...tags.flatMap(wholeWordStarts).flatMap((tag) => this.byTag.get(tag) ?? []),
      ...tags.flatMap((tag) => this.byWholeTag.get(tag) ?? []),
    ]);
    return [...named].some(
      (name) =>
        (name.vendors?.some((key) => tags.includes(`@v:${key}`)) ?? true) &&
        name.mayHaveVersion(versions),
    );
  }

  private add(entry: WatchEntry, vendors: Vendors): void {
    if (entry.package) return void this.packages.push(componentOf(entry));
    (this.nameOf(entry) ?? this.addName(entry, vendors)).addVersion(entry.version);
  }

  private addName(entry: WatchEntry, vendors: Vendors): WatchedName {
    const name = new WatchedName(entry, vendors);
    this.byName.set(JSON.stringify([entry.vendor, entry.product]), name);
    const tags = entry.product
      ? name.products.map((key) => `@p:${key}`)
      : name.vendors?.map((key) => `@v:${key}`);
    for (const tag of tags ?? []) addTo(this.byTag, tag, name);
    for (const key of name.families) addTo(this.byWholeTag, `@p:${key}`, name);
    return name;
  }
}

/** "@p:windows_10_" is also a "@p:windows_". */
function wholeWordStarts(tag: string): string[] {
  if (!tag.startsWith('@p:')) return [tag];
  return [...tag.matchAll(/_/g)].map(({ index }) => tag.slice(0, index + 1));
}
