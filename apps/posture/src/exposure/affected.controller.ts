import { Controller } from '@nestjs/common';
import { DataSource, Raw } from 'typeorm';
import {
  type AffectedAssets,
  type AssetComponent,
  type Caller,
  type ComponentVulnerability,
  findAffectedAssets,
  invalidField,
  type PageQuery,
} from '#contracts';
import { Bus, Handles, newestFirst, queryRows } from '#platform';
import { assetSummary, SUMMARY_COLUMNS } from '../assets/asset-views.js';
import { Asset } from '../assets/asset.entity.js';
import { componentKey } from '../assets/read-components.js';
import { matchAll, type Matched, vulnerabilityOf } from './match.js';

const ADVISORY_ID = /^(?:CVE-\d{4}-\d{4,19}|(?!CVE-)[A-Z]{2,20}-[\w:-]{3,60})$/i;

const NOTE =
  'An asset is listed when a loaded OSV advisory puts one of its components in an affected range. ' +
  'A CVE that no loaded advisory covers lists none.';

interface Question {
  accountId: string;
  caller: Caller;
  id: string;
  query: PageQuery;
}

function vulnerableTo(id: string, matched: Matched[]): ComponentVulnerability[] {
  return matched
    .flatMap(({ component, match }) => match.advisories.map((a) => vulnerabilityOf(component, a)))
    .filter((found) => [found.id, ...found.aliases].some((each) => each.toUpperCase() === id));
}

@Controller()
export class AffectedController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly bus: Bus,
  ) {}

  @Handles(findAffectedAssets)
  async find({ accountId, caller, id, query }: Question): Promise<AffectedAssets> {
    if (!ADVISORY_ID.test(id)) throw invalidField('id', 'must be an id such as CVE-2023-29374');
    const db = this.dataSource.manager;
    const matched = await matchAll(this.bus, caller, await this.componentsOf(accountId));
    const vulnerable = vulnerableTo(id.toUpperCase(), matched);

    const anyOf = vulnerable.map(({ component }) => JSON.stringify([component]));
    const components = Raw((column) => `${column} @> ANY(CAST(:anyOf AS jsonb[]))`, { anyOf });
    const where = { accountId, components };
    const select = { ...SUMMARY_COLUMNS, components: true };
    const page = await newestFirst(db, Asset, 'position', where, query, select);
    const empty = Raw((column) => `${column} = '[]'`);
    return {
      id,
      assets: page.rows.map((asset) => {
        const own = new Set(asset.components.map(componentKey));
        const vulnerabilities = vulnerable.filter((each) => own.has(componentKey(each.component)));
        return { ...assetSummary(asset), vulnerabilities };
      }),
      total: await db.countBy(Asset, where),
      next_cursor: page.nextCursor,
      assets_without_components: await db.countBy(Asset, { accountId, components: empty }),
      unchecked_components: matched.filter(({ match }) => !match.checked).length,
      note: NOTE,
    };
  }

  private componentsOf(accountId: string): Promise<AssetComponent[]> {
    return queryRows(
      this.dataSource.manager,
      `SELECT DISTINCT c.ecosystem, c.name, c.version
       FROM posture.assets a,
         jsonb_to_recordset(a.components) AS c(ecosystem text, name text, version text)
       WHERE a.account_id = $1`,
      [accountId],
    );
  }
}
