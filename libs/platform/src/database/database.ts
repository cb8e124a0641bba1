import type { DataSource, MigrationInterface } from 'typeorm';

/** The tables of one service, which all lie in a Postgres schema named after it. */
export interface Storage {
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
  sealed?: EncryptedColumn[];
}

export interface Database {
  dataSource: DataSource;
  embedded: boolean;
  sealed: EncryptedColumn[];
  /** The embedded database then takes no writes. A server's disk is not ours to see. */
  isDiskFull(): boolean;
  close(): Promise<void>;
}

/** A column whose values are sealed for their row's `id`. List it in the service's `Storage`. */
export interface EncryptedColumn {
  table: string;
  column: string;
  purpose: string;
}
