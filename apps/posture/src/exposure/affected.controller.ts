import { Controller } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { EntityManager, In } from 'typeorm';
import {
  type AffectedAssets,
  type AssetComponent,
  type Caller,
  type ComponentAdvisory,
  type ComponentMatch,
  type ComponentVulnerability,
  findAffectedAssets,
  invalidField,
  type Page,
  pageOf,
  type PageQuery,
  positionIn,
  type RequestOf,
} from '#contracts';
import { Bus, Handles, inSlices, mapInSlices, oneAtATime } from '#platform';
import { assetSummary, SUMMARY_COLUMNS } from '../assets/asset-views.js';
import { matchAll, vulnerabilityOf } from '../checks/match-components.js';
import { componentKey } from '../description/read-components.js';
import { withComponents } from '../store/asset-batches.js';
import { Asset } from '../store/asset.entity.js';

const ADVISORY_ID = /^(?:CVE-\d{4}-\d{4,19}|(?!CVE-)[A-Z]{2,20}-[\w:-]{3,60})$/i;

const NOTE =
  'An asset is listed when a loaded OSV advisory puts one of its components in an affected range. ' +
  'A CVE that no loaded advisory covers lists none.';

interface Affected {
  asset: Asset;
  vulnerabilities: ComponentVulnerability[];
}

/** Past this many different components, one that recurs may be matched and counted again. */
const MAX_REMEMBERED = 100_000;

/** Goes through an account's components, and matches each different one once. */
class AffectedSearch {
  unchecked = 0;
  private readonly known = new LRUCache<string, ComponentAdvisory[]>({
    maxSize: MAX_REMEMBERED,
    sizeCalculation: () => 1,
  });

  constructor(
    private readonly bus: Bus,
    private readonly caller: Caller,
    private readonly id: string,
  ) {}

  async learn(components: AssetComponent[]): Promise<void> {
    const fresh = new Map<string, AssetComponent>();
    await mapInSlices(components, (component) => {
      const key = componentKey(component);
      if (!this.known.get(key)) fresh.set(key, component);
    });
    const named = new Map<ComponentMatch, ComponentAdvisory[]>();
    await mapInSlices(
      await matchAll(this.bus, this.caller, [...fresh.values()]),
      ({ component, match }) => {
        if (!match.checked) this.unchecked++;
        named.set(match, named.get(match) ?? match.advisories.filter((one) => this.names(one)));
        this.known.set(componentKey(component), named.get(match));
      },
    );
  }

  /** For components that have just been learnt. */
  async vulnerabilitiesIn(components: AssetComponent[]): Promise<ComponentVulnerability[]> {
    const found = await mapInSlices(components, (component) =>
      (this.known.get(componentKey(component)) ?? []).map((one) => vulnerabilityOf(component, one)),
    );
    return found.flat();
  }

  private names({ id, aliases, cve_ids }: ComponentAdvisory): boolean {
    return [id, ...aliases, ...cve_ids].some((each) => each.toUpperCase() === this.id);
  }
}

@Controller()
export class AffectedController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(findAffectedAssets)
  async find({
    accountId,
    caller,
    id,
    query,
  }: RequestOf<typeof findAffectedAssets>): Promise<AffectedAssets> {
    if (!ADVISORY_ID.test(id)) throw invalidField('id', 'must be an id such as CVE-2023-29374');
    const search = new AffectedSearch(this.bus, caller, id.toUpperCase());
    const { total, withAny, page } = await oneAtATime('affected assets', () =>
      this.walk(accountId, search, query),
    );
    return {
      id,
      assets: page.rows.map(({ asset, vulnerabilities }) => ({
        ...assetSummary(asset),
        vulnerabilities,
      })),
      total,
      next_cursor: page.nextCursor,
      assets_without_components: (await this.db.countBy(Asset, { accountId })) - withAny,
      unchecked_components: search.unchecked,
      note: NOTE,
    };
  }

  private async walk(
    accountId: string,
    search: AffectedSearch,
    query: PageQuery,
  ): Promise<{ total: number; withAny: number; page: Page<Affected> }> {
    const before = Number(positionIn(query.cursor) ?? Infinity);
    const select = { ...SUMMARY_COLUMNS, components: true };
    const shown: Affected[] = [];
    let [total, withAny] = [0, 0];
    for await (const ids of inSlices(withComponents(this.db, accountId))) {
      const assets = await this.db.find(Asset, {
        select,
        where: { id: In(ids) },
        order: { position: 'DESC' },
      });
      await search.learn(assets.flatMap(({ components }) => components));
      withAny += assets.length;
      for (const asset of assets) {
        const vulnerabilities = await search.vulnerabilitiesIn(asset.components);
        if (vulnerabilities.length === 0) continue;
        total++;
        if (Number(asset.position) < before && shown.length <= query.limit)
          shown.push({ asset, vulnerabilities });
      }
    }
    return { total, withAny, page: pageOf(shown, query.limit, ({ asset }) => asset.position) };
  }
}
