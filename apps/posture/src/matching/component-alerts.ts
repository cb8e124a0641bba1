import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type Alert,
  alertsRaised,
  type AssetComponent,
  chunksOf,
  type ComponentAdvisory,
  type ComponentMatch,
  MAX_ASSET_COMPONENTS,
  type PackageChanges,
  packagesThreatened,
} from '#contracts';
import { Bus, inSlices, Jobs, mapInSlices } from '#platform';
import { LIVE, matchAll, vulnerabilityOf } from '../checks/match-components.js';
import { Asset } from '../store/asset.entity.js';
import { indexKeyOf, nameKey } from './exposure-rows.js';
import { assetsWithKeys } from './match-states.js';

type Use = Pick<Asset, 'id' | 'name' | 'accountId'> & { component: AssetComponent };

const ALERTS_PER_JOB = 200;
const ASSETS_PER_MATCH = 50;

/** Alerts the owners of assets that have a package with a new or escalated advisory. It reads no other. */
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
    const keys = new Set(news.packages.map(nameKey));
    for (const ids of chunksOf(await assetsWithKeys(this.db, [...keys]), ASSETS_PER_MATCH)) {
      for (const uses of chunksOf(await this.usesIn(ids, keys), MAX_ASSET_COMPONENTS)) {
        for (const alerts of chunksOf(await this.alertsFor(uses, news), ALERTS_PER_JOB)) {
          await this.jobs.publish(this.db, alertsRaised, { alerts });
        }
      }
    }
  }

  private async usesIn(ids: string[], keys: Set<string>): Promise<Use[]> {
    const uses: Use[] = [];
    const select = { id: true, name: true, accountId: true, components: true };
    for await (const id of inSlices(ids)) {
      const asset = await this.db.findOne(Asset, { where: { id }, select });
      if (!asset) continue;
      const named = asset.components.filter((component) => keys.has(indexKeyOf(component)));
      uses.push(
        ...named.map((component) => ({
          id,
          name: asset.name,
          accountId: asset.accountId,
          component,
        })),
      );
    }
    return uses;
  }

  private async alertsFor(uses: Use[], news: PackageChanges): Promise<Alert[]> {
    const { matched } = await matchAll(
      this.bus,
      LIVE,
      uses.map(({ component }) => component),
    );
    const isNews = ({ id, aliases }: ComponentAdvisory): boolean =>
      [id, ...aliases].some((one) => news.reasons[one]);
    const inNews = new Map<ComponentMatch, ComponentAdvisory[]>();
    const alerts = await mapInSlices(matched.entries(), ([at, { match }]) => {
      inNews.set(match, inNews.get(match) ?? match.advisories.filter(isNews));
      return inNews.get(match)?.map((one) => alertOf(uses[at] as Use, one, news)) ?? [];
    });
    return alerts.flat();
  }
}

function alertOf(use: Use, advisory: ComponentAdvisory, news: PackageChanges): Alert {
  const { id, name, accountId, component } = use;
  const { title, severity, url } = advisory;
  const vulnerability = { ...vulnerabilityOf(component, advisory), title, severity, url };
  const ids = [vulnerability.id, ...vulnerability.aliases];
  const reasons = [...new Set(ids.flatMap((one) => news.reasons[one] ?? []))];
  // Several databases publish the same flaw, and it is new to an asset only once.
  const occurrence = reasons.includes('new_advisory') ? 'new' : news.key;
  const data = { asset: { id, name }, vulnerability, reasons };
  return {
    key: [occurrence, id, vulnerability.id, component.name, component.version].join(' '),
    accountId,
    event: { type: 'asset.component_hit', timestamp: news.timestamp, data },
  };
}
