import { Controller, type OnApplicationBootstrap, type Type } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  accountDeleted,
  accountsOfDeletion,
  exportRowsOf,
  type RowsPage,
  type RowsRequest,
  type StoringService,
} from '#contracts';
import { Jobs } from '../jobs/jobs.js';
import { Bus } from '../transport/bus.js';
import { Handles } from '../transport/handles.js';
import { exportRows } from './export-rows.js';
import { type OwnedTable, ownedTables } from './owned-tables.js';
import { purgeEndedJobs, purgeTables } from './purge.js';

export interface AccountDataTerms {
  notExported?: string[];
  /** Exported only to accounts that may see indicators and the newest records. */
  liveOnly?: string[];
  /** By table, SQL for the rows that outlive their account. */
  kept?: Record<string, string>;
  /** Removes what names an account in some other way than by a column or a foreign key. */
  purgeMore?: (db: EntityManager, accountIds: string[]) => Promise<void>;
}

function withoutKept(table: OwnedTable, kept?: string): OwnedTable {
  return kept ? { ...table, isOwned: `${table.isOwned} AND NOT (${kept})` } : table;
}

/** The controller by which a service exports an account's rows, and deletes them with it. */
export function accountDataController(service: StoringService, terms: AccountDataTerms = {}): Type {
  const { notExported = [], liveOnly = [], kept = {}, purgeMore } = terms;

  @Controller()
  class AccountDataController implements OnApplicationBootstrap {
    constructor(
      private readonly db: EntityManager,
      private readonly jobs: Jobs,
      private readonly bus: Bus,
    ) {}

    onApplicationBootstrap(): Promise<void> {
      return this.jobs.work(accountDeleted.deliveries[service], async ({ id }) => {
        const accountIds = await this.bus.send(accountsOfDeletion, { id });
        const tables = await ownedTables(this.db, service);
        const purged = tables.map((table) => withoutKept(table, kept[table.name]));
        await purgeTables(this.db, purged, accountIds);
        await purgeMore?.(this.db, accountIds);
        await purgeEndedJobs(this.db, accountIds);
      });
    }

    @Handles(exportRowsOf(service))
    async export(request: RowsRequest): Promise<RowsPage> {
      const left = [...notExported, ...(request.visibility === 'live' ? [] : liveOnly)];
      const tables = (await ownedTables(this.db, service)).filter(
        ({ name }) => !left.includes(name),
      );
      return exportRows(this.db, tables, request);
    }
  }
  return AccountDataController;
}
