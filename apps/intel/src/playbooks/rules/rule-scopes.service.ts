import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AccountCaller,
  invalidField,
  notFound,
  type RuleSelection,
  shorten,
} from '#contracts';
import { queryRows } from '#platform';
import { GroupDirectoryService } from '../../features/groups/group-directory.service.js';
import { IndicatorReads } from '../../features/indicators/indicator-reads.js';
import { onlyInState } from '../../features/threats/triage-filter.js';
import { ALL_WATCHLISTS, Watchlists } from '../../features/watchlists/watchlists.service.js';
import { CVE_ID } from '../../records/claim.js';
import { nameKey } from '../../records/group-names.js';
import { StoredWatchlist } from '../../store/entities/watchlist.entity.js';
import { ThreatFilter } from '../../store/queries/threat-filter.js';

/** Sigma allows a title 256 characters. */
const MAX_LABEL = 100;

interface Topic {
  /** Rule ids and names are made from it, so it stays the same while the contents change. */
  key: string;
  label: string;
  /** Where indicators are linked to the topic itself, and not through its CVEs. */
  indicatorKeys?: string[];
  unknown?: string[];
  /** Where the filter has been cut to the first of them. */
  totalCves?: number;
}

export interface Scope extends Topic {
  /** The highest priority first. */
  cveIds: string[];
  totalCves: number;
}

/** Finds the CVEs and indicators that a request for rules is about. */
@Injectable()
export class RuleScopes {
  constructor(
    private readonly db: EntityManager,
    private readonly directories: GroupDirectoryService,
    private readonly indicators: IndicatorReads,
    private readonly watchlists: Watchlists,
  ) {}

  async of(caller: AccountCaller, selection: RuleSelection): Promise<Scope> {
    const filter = new ThreatFilter(caller).where('score IS NOT NULL');
    const topic = await this.narrow(filter, selection);
    if (selection.kev_only) filter.where('kev');
    const rows = await queryRows<{ id: string; total: number }>(
      this.db,
      `SELECT id, count(*) OVER ()::integer AS total FROM intel.threats WHERE ${filter.sql}
       ORDER BY score DESC, id DESC LIMIT ${filter.value(selection.limit)}`,
      filter.values.all,
    );
    return {
      ...topic,
      cveIds: rows.map(({ id }) => id),
      totalCves: topic.totalCves ?? rows[0]?.total ?? 0,
    };
  }

  private narrow(filter: ThreatFilter, selection: RuleSelection): Promise<Topic> {
    const { cve, group, watchlist } = selection;
    if (cve && !group && !watchlist) return this.toCves(filter, cve);
    if (group && !cve && !watchlist) return this.toGroup(filter, group);
    if (watchlist && !cve && !group) return this.toWatchlist(filter, watchlist, selection);
    throw invalidField('cve', 'or `group` or `watchlist` is required, and only one of them');
  }

  private async toCves(filter: ThreatFilter, given: string[]): Promise<Topic> {
    const ids = [...new Set(given.map((id) => id.toUpperCase()))].sort();
    if (!ids.every((id) => CVE_ID.test(id)))
      throw invalidField('cve', 'must be ids such as CVE-2021-44228');
    const unknown = await this.only(filter, ids);
    if (unknown.length === ids.length) throw notFound('CVE');
    if (ids.length === 1) return { key: ids.join(), label: ids.join(), unknown };
    const key = `cves-${hash('sha256', ids.join()).slice(0, 8)}`;
    return { key, label: `${ids[0]} and ${ids.length - 1} more`, unknown };
  }

  private async toGroup(filter: ThreatFilter, name: string): Promise<Topic> {
    const named = (await this.directories.current()).named(name);
    const groups = named.filter(({ type }) => type !== 'malware');
    const indicatorKeys = await this.indicators.nameKeys(name, ['actor', 'ransomware']);
    if (groups.length === 0 && (await this.indicators.count(indicatorKeys)).active === 0) {
      throw notFound('group');
    }
    const unknown = await this.only(filter, [...new Set(groups.flatMap(({ cves }) => cves))]);
    const label = shorten(groups[0]?.name ?? name, MAX_LABEL);
    return { key: `group-${nameKey(label)}`, label, indicatorKeys, unknown };
  }

  private async toWatchlist(
    filter: ThreatFilter,
    id: string,
    { limit, kev_only }: RuleSelection,
  ): Promise<Topic> {
    onlyInState(filter, 'open');
    if (kev_only) filter.where('kev');
    const wanted = { filter, key: 'score', limit, countsAll: true };
    const totalCves = await this.watchlists.narrow(id, wanted);
    if (id === ALL_WATCHLISTS) return { key: 'watchlists', label: 'all watchlists', totalCves };
    const list = await this.db.findOneBy(StoredWatchlist, { id });
    return { key: id, label: `watchlist ${list?.name ?? id}`, totalCves };
  }

  /** Narrows the filter to these CVEs, and returns those of them that it does not find. */
  private async only(filter: ThreatFilter, ids: string[]): Promise<string[]> {
    filter.where(`id = ANY(${filter.value(ids)})`);
    const sql = `SELECT id FROM intel.threats WHERE ${filter.sql}`;
    const rows = await queryRows<{ id: string }>(this.db, sql, filter.values.all);
    const found = new Set(rows.map(({ id }) => id));
    return ids.filter((id) => !found.has(id));
  }
}
