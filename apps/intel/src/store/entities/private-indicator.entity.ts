import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { IndicatorColumns } from './indicator.entity.js';

/** In a table of its own, so that no query on shared indicators, and no cache of one, can hold it. */
@Entity({ schema: 'intel', name: 'private_indicators' })
@Index('private_by_last_seen', ['accountId', 'lastSeen', 'id'])
export class PrivateIndicator extends IndicatorColumns {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;
}

/** An id is made from the value, so a tag is on the shared and the private indicator alike. */
@Entity({ schema: 'intel', name: 'indicator_tags' })
// With the account first, a planner that takes it for empty would walk this for each indicator.
@Index('tags_by_name', ['tag', 'accountId', 'indicatorId'])
export class IndicatorTag {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('uuid', { name: 'indicator_id' })
  indicatorId!: string;

  @PrimaryColumn('text')
  tag!: string;
}

/** Kept up by every change of tags, because counting 500,000 of them takes seconds. */
@Entity({ schema: 'intel', name: 'tag_counts' })
export class StoredTagCount {
  @PrimaryColumn('text', { name: 'account_id' })
  accountId!: string;

  @PrimaryColumn('text')
  tag!: string;

  @Column('integer')
  indicators!: number;
}
