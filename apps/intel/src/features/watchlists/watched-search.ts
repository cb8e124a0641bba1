import type { EntityManager } from 'typeorm';
import { chunksOf } from '#contracts';
import { inAdaptiveBatches, mapInSlices, queryRows } from '#platform';
import type { ThreatFilter } from '../../store/queries/threat-filter.js';
import { packageCves, affectedProductsOf, type WatchlistMatcher } from './watchlist-matcher.js';

const NAMES_PER_QUERY = 64;
const IDS_PER_QUERY = 1000;
const CANDIDATES_PER_QUERY = 4000;
const VERSIONS_PER_QUERY = 128;

interface Candidate {
  id: string;
  position: number | Date;
}

export interface SearchRequest {
  filter: ThreatFilter;
  /** The column that the list runs down by. */
  key: string;
  limit: number;
  /** Goes on past the limit, to count all. */
  countsAll?: boolean;
}

// Name by name, because Postgres tests every term of one long query on every row.
const BY_NAMES = `unnest($given::text[]) query, LATERAL (
  SELECT * FROM intel.threats WHERE search @@ query::tsquery OFFSET 0) threats`;
const BY_IDS = '(SELECT * FROM intel.threats WHERE id = ANY($given) OFFSET 0) threats';

function highestFirst(a: Candidate, b: Candidate): number {
  return Number(b.position) - Number(a.position) || (a.id < b.id ? 1 : -1);
}

/** Finds the first threats of a list that a watch includes, in short queries and bounded memory. */
export class WatchedSearch {
  /** The matches seen so far. With `countsAll`, that is all of them in the end. */
  readonly found = new Set<string>();
  private best: Candidate[] = [];

  constructor(
    private readonly db: EntityManager,
    private readonly watch: WatchlistMatcher,
    private readonly request: SearchRequest,
  ) {}

  async ids(): Promise<string[]> {
    const inPackages = [...(await packageCves(this.db, this.watch.packages))];
    for (const ids of chunksOf(inPackages, IDS_PER_QUERY)) await this.addAll(BY_IDS, ids);
    const queries = (hasVersions: boolean): Promise<string[]> =>
      mapInSlices(
        this.watch.names.filter((name) => name.hasVersions === hasVersions),
        ({ query }) => query,
      );
    for await (const some of inAdaptiveBatches(await queries(false), NAMES_PER_QUERY)) {
      await this.addAll(BY_NAMES, some);
    }
    for await (const some of inAdaptiveBatches(await queries(true), NAMES_PER_QUERY)) {
      await this.addVersioned(some);
    }
    return this.best.map(({ id }) => id);
  }

  /** The last result that fits the limit. Candidates below it need not be read. */
  private get last(): Candidate | undefined {
    return this.request.countsAll ? undefined : this.best[this.request.limit - 1];
  }

  private async addAll(from: string, given: string[]): Promise<void> {
    if (!this.request.countsAll)
      return this.keep(await this.candidates(from, given, this.request.limit));
    for await (const page of this.pages(from, given)) this.keep(page);
  }

  /** Versions are compared in code, so this reads candidates in order until the limit is filled. */
  private async addVersioned(queries: string[]): Promise<void> {
    for await (const page of this.pages(BY_NAMES, queries)) {
      for await (const some of inAdaptiveBatches(page, VERSIONS_PER_QUERY)) {
        if (this.last && highestFirst(this.last, some[0] as Candidate) < 0) return;
        const reaches = await affectedProductsOf(
          this.db,
          some.map(({ id }) => id),
        );
        const included = await mapInSlices(
          reaches,
          (reach) => this.watch.includes(reach) && reach.id,
        );
        this.keep(some.filter(({ id }) => included.includes(id)));
      }
    }
  }

  private async *pages(from: string, given: string[]): AsyncGenerator<Candidate[]> {
    let page: Candidate[] = [];
    do yield (page = await this.candidates(from, given, CANDIDATES_PER_QUERY, page.at(-1)));
    while (page.length === CANDIDATES_PER_QUERY);
  }

  private keep(candidates: Candidate[]): void {
    const fresh = candidates.filter(({ id }) => !this.found.has(id));
    for (const { id } of fresh) this.found.add(id);
    this.best = [...this.best, ...fresh].sort(highestFirst).slice(0, this.request.limit);
  }

  private candidates(
    from: string,
    given: string[],
    limit: number,
    after?: Candidate,
  ): Promise<Candidate[]> {
    const { filter, key } = this.request;
    const values = [...filter.values.all];
    const value = (one: unknown): string => `$${values.push(one)}`;
    const beyond = (sign: string, bound?: Candidate): string =>
      bound ? `AND (${key}, id) ${sign} (${value(bound.position)}, ${value(bound.id)})` : '';
    const sql = `
      SELECT DISTINCT ${key} AS position, id FROM ${from.replace('$given', () => value(given))}
      WHERE score IS NOT NULL AND ${filter.sql} ${beyond('<', after)} ${beyond('>', this.last)}
      ORDER BY position DESC, id DESC LIMIT ${limit}`;
    return queryRows(this.db, sql, values);
  }
}
