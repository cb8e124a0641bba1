import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type Alert,
  alertsRaised,
  type AssetComponent,
  chunksOf,
  type ComponentAdvisory,
  type ComponentMatch,
  type PackageChanges,
  packagesThreatened,
} from '#contracts';
import { Bus, Jobs, mapInSlices, queryRows } from '#platform';
import { matchAll, vulnerabilityOf } from '../checks/match-components.js';
import { withComponents } from '../store/asset-batches.js';
import type { Asset } from '../store/asset.entity.js';

type Use = Pick<Asset, 'id' | 'name' | 'accountId'> & { component: AssetComponent };

// Ecosystems differ in case, punctuation and extras, so this finds a few too many, and intel decides.
const loosely = (name: string): string =>
  `regexp_replace(lower(${name}), '\\[.*|[^a-z0-9]', '', 'g')`;

const ALERTS_PER_JOB = 200;

const USES = `
  SELECT id, name, account_id AS "accountId", component
  FROM posture.assets, jsonb_array_elements(components) component
  WHERE id = ANY($2) AND ${loosely(`component->>'name'`)} IN (SELECT ${loosely('given')} FROM unnest($1::text[]) given)`;

/**
 * Alerts the owners of assets whose components have a new or escalated advisory. It needs no scan.
 */
@Injectable()
export class ComponentAlerts implements OnApplicationBootstrap {
  constructor(
    private readonly db: EntityManager,
    private readonly jobs: Jobs,
    private readonly bus: Bus,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.jobs.work(packagesThreatened.deliveries.posture, (news) => this.raise(news));
  }

  private async raise(news: PackageChanges): Promise<void> {
    for await (const ids of withComponents(this.db, null)) {
      const alerts = await this.alertsFor(
        await queryRows<Use>(this.db, USES, [news.packages, ids]),
        news,
      );
      for (const some of chunksOf(alerts, ALERTS_PER_JOB))
        await this.jobs.publish(this.db, alertsRaised, { alerts: some });
    }
  }

  private async alertsFor(uses: Use[], news: PackageChanges): Promise<Alert[]> {
    const matched = await matchAll(
      this.bus,
      { kind: 'admin' },
      uses.map(({ component }) => component),
    );
    const isNews = ({ id, aliases, cve_ids }: ComponentAdvisory): boolean =>
      [id, ...aliases, ...cve_ids].some((one) => news.reasons[one]);
    const inNews = new Map<ComponentMatch, ComponentAdvisory[]>();
    const alerts = await mapInSlices(matched.entries(), ([at, { match }]) => {
      inNews.set(match, inNews.get(match) ?? match.advisories.filter(isNews));
      return inNews.get(match)?.flatMap((one) => alertOf(uses[at] as Use, one, news) ?? []) ?? [];
    });
    return alerts.flat();
  }
}

function alertOf(use: Use, advisory: ComponentAdvisory, news: PackageChanges): Alert | null {
  const { id, name, accountId, component } = use;
  const { title, severity, url } = advisory;
  const vulnerability = { ...vulnerabilityOf(component, advisory), title, severity, url };
  const ids = [vulnerability.id, ...vulnerability.aliases];
  const reasons = [...new Set(ids.flatMap((one) => news.reasons[one] ?? []))];
  if (reasons.length === 0) return null;
  // Several databases publish the same flaw, and it is new to an asset only once.
  const occurrence = reasons.includes('new_advisory') ? 'new' : news.key;
  const data = { asset: { id, name }, vulnerability, reasons };
  return {
    key: [occurrence, id, vulnerability.id, component.name, component.version].join(' '),
    accountId,
    event: { type: 'asset.component_hit', timestamp: news.timestamp, data },
  };
}
