import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { z } from 'zod';
import {
  type AccountThreats,
  decodeCursor,
  encodeCursor,
  exportExposure,
  type ExposureReply,
  type ExposureRequest,
  getAccountThreats,
  getExposureVex,
  listExposure,
  notFound,
} from '#contracts';
import {
  Bus,
  type CsvCell,
  csvDocument,
  csvLine,
  Handles,
  inSlices,
  mapInSlices,
  oneAtATime,
} from '#platform';
import { Rematcher } from '../matching/rematcher.js';
import { Asset } from '../store/asset.entity.js';
import {
  FLAW_HEADINGS,
  flawRows,
  UPGRADE_HEADINGS,
  upgradeCells,
  type UsePosition,
} from './exposure-csv.js';
import { exposureVex, gapsIn } from './exposure-vex.js';
import { closedIn, forComponents } from './exposure-views.js';
import { flawPage } from './flaw-page.js';
import { coverageOf, OpenFlaws, type Position } from './open-flaws.js';
import { staleFeeds } from './stale-feeds.js';
import { upgradePage } from './upgrade-page.js';

const PagePosition = z.tuple([z.number(), z.string()]);
/** The last item that is whole, and how far the next has come. */
const ExportPosition = z.tuple([
  PagePosition.nullable(),
  z.tuple([z.string(), z.string()]).nullable(),
]);
type ExportPosition = [Position | null, UsePosition | null];

const LONG_PAGE = 100;
const ITEMS_PER_PART = 200;
const ROWS_PER_PART = 2000;

interface Part {
  rows: CsvCell[][];
  next: ExportPosition | null;
}

@Controller()
export class ExposureController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
    private readonly rematcher: Rematcher,
  ) {}

  @Handles(listExposure)
  list(request: ExposureRequest): Promise<ExposureReply> {
    const { caller, query } = request;
    const after = decodeCursor(query.cursor, PagePosition);
    const read = async (): Promise<ExposureReply> => {
      await this.rematcher.catchUp(caller.accountId);
      const { flaws, threats } = await this.open(request, after, query.limit + 1);
      const { rows, nextCursor } =
        query.group === 'upgrade'
          ? await upgradePage(flaws, threats.triage, after, query.limit)
          : await flawPage(flaws, threats, { after, limit: query.limit });
      const coverage = await coverageOf(this.db, caller.accountId, query.asset_id);
      const stale_feeds = await staleFeeds(this.bus);
      const provisional =
        coverage.assets === 0 || gapsIn(coverage).length > 0 || stale_feeds.includes('osv');
      const { open } = await flaws.totals();
      return {
        data: {
          items: rows,
          next_cursor: nextCursor,
          open_flaws: open,
          coverage,
          stale_feeds,
          provisional,
        },
        as_of: threats.asOf,
      };
    };
    return query.limit > LONG_PAGE || query.group === 'upgrade'
      ? oneAtATime('exposure', read)
      : read();
  }

  @Handles(getExposureVex)
  vex(request: ExposureRequest): Promise<object> {
    const [{ accountId }, { asset_id }] = [request.caller, request.query];
    return oneAtATime('exposure', async () => {
      await this.rematcher.catchUp(accountId);
      const { threats } = await this.open(request, null, 0);
      return exposureVex(
        this.db,
        [accountId, asset_id],
        threats.triage,
        await coverageOf(this.db, accountId, asset_id),
      );
    });
  }

  @Handles(exportExposure)
  csv(request: ExposureRequest): Promise<{ text: string; next: string | null }> {
    const { caller, query } = request;
    const position = decodeCursor(query.cursor, ExportPosition);
    return oneAtATime('exposure', async () => {
      if (!position) await this.rematcher.catchUp(caller.accountId);
      const isUpgrades = query.group === 'upgrade';
      const { rows, next } = await (isUpgrades
        ? this.upgradePart(request, position)
        : this.flawPart(request, position));
      const head = position ? '' : csvDocument(isUpgrades ? UPGRADE_HEADINGS : FLAW_HEADINGS, []);
      // A file that is passed on has no other place to say that it is not the whole story.
      const gaps = next ? [] : gapsIn(await coverageOf(this.db, caller.accountId, query.asset_id));
      const width = (isUpgrades ? UPGRADE_HEADINGS : FLAW_HEADINGS).length;
      const notes = gaps.map((gap) => [
        'not checked',
        null,
        gap,
        ...Array<null>(width - 3).fill(null),
      ]);
      const lines = await mapInSlices([...rows, ...notes], (row) => `${csvLine(row)}\r\n`);
      return { text: head + lines.join(''), next: next && encodeCursor(next) };
    });
  }

  private async upgradePart(
    request: ExposureRequest,
    position: ExportPosition | null,
  ): Promise<Part> {
    const { flaws, threats } = await this.open(request, null, 0);
    const { rows, nextCursor } = await upgradePage(
      flaws,
      threats.triage,
      position?.[0] ?? null,
      LONG_PAGE,
    );
    return {
      rows: rows.map(upgradeCells),
      next: nextCursor ? [decodeCursor(nextCursor, PagePosition), null] : null,
    };
  }

  private async flawPart(request: ExposureRequest, position: ExportPosition | null): Promise<Part> {
    let [after, afterUse] = position ?? [null, null];
    const { flaws, threats } = await this.open(request, after, ITEMS_PER_PART + 1);
    const page = await flawPage(flaws, threats, {
      after,
      limit: ITEMS_PER_PART,
      withAssets: false,
    });
    const rows: CsvCell[][] = [];
    for await (const item of inSlices(page.rows)) {
      const more = await flawRows(flaws, item, threats.triage, {
        after: afterUse,
        limit: Math.max(1, ROWS_PER_PART - rows.length),
      });
      rows.push(...more.rows);
      if (more.last) return { rows, next: [after, more.last] };
      [after, afterUse] = [[item.priority_score, item.id], null];
    }
    return {
      rows,
      next: page.nextCursor ? [decodeCursor(page.nextCursor, PagePosition), null] : null,
    };
  }

  private async open(
    { caller, query }: ExposureRequest,
    after: Position | null,
    watched: number,
  ): Promise<{ flaws: OpenFlaws; threats: AccountThreats }> {
    const { accountId } = caller;
    if (query.asset_id && !(await this.db.existsBy(Asset, { id: query.asset_id, accountId })))
      throw notFound('asset');
    const limit = query.asset_id || query.group === 'upgrade' ? 0 : watched;
    const stated = await this.bus.send(getAccountThreats, { caller, after, limit });
    const threats = { ...stated, triage: forComponents(stated.triage) };
    return {
      threats,
      flaws: await OpenFlaws.of(this.db, accountId, closedIn(threats.triage), query.asset_id),
    };
  }
}
