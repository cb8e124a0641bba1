import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Watchlist } from '#contracts';

export type WatchEntry = Watchlist['entries'][number];

@Entity({ schema: 'intel', name: 'watchlists' })
export class StoredWatchlist {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { name: 'account_id' })
  @Index('watchlists_by_account')
  accountId!: string;

  @Column('text')
  name!: string;

  @Column('json')
  entries!: WatchEntry[];

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}
