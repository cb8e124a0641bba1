import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AffectedAssets,
  findAffectedAssets,
  FREE_DELAY_HOURS,
  HOUR_MS,
  invalidField,
  pageOf,
  positionIn,
  type RequestOf,
  visibilityOf,
} from '#contracts';
import { Handles } from '#platform';
import { assetSummary } from '../assets/asset-views.js';
import { Rematcher } from '../matching/rematcher.js';
import { findAssetsWith, findFlawsNamed } from './affected-queries.js';
import { coverageOf } from './open-flaws.js';

const ADVISORY_ID = /^(?:CVE-\d{4}-\d{4,19}|(?!CVE-)[A-Z]{2,20}-[\w:-]{3,60})$/i;

const NOTE =
  'An asset is listed when a loaded OSV advisory puts one of its components in an affected range. ' +
  'A CVE that no loaded advisory covers lists none.';

@Controller()
export class AffectedController {
  constructor(
    private readonly db: EntityManager,
    private readonly rematcher: Rematcher,
  ) {}

  @Handles(findAffectedAssets)
  async find({ caller, id, query }: RequestOf<typeof findAffectedAssets>): Promise<AffectedAssets> {
    if (!ADVISORY_ID.test(id)) throw invalidField('id', 'must be an id such as CVE-2023-29374');
    const { accountId } = caller;
    await this.rematcher.catchUp(accountId);
    const until =
      visibilityOf(caller) === 'live' ? Infinity : Date.now() - FREE_DELAY_HOURS * HOUR_MS;
    const named = await findFlawsNamed(this.db, accountId, id);
    const flaws = named.filter(({ details }) => Date.parse(details.published) <= until);
    const { total, found } = await findAssetsWith(
      this.db,
      accountId,
      flaws,
      positionIn(query.cursor),
      query.limit + 1,
    );
    const page = pageOf(found, query.limit, ({ asset }) => asset.position);
    const { assets, ...coverage } = await coverageOf(this.db, accountId);
    return {
      id,
      assets: page.rows.map(({ asset, vulnerabilities }) => ({
        ...assetSummary(asset),
        vulnerabilities,
      })),
      total,
      next_cursor: page.nextCursor,
      ...coverage,
      note: NOTE,
    };
  }
}
