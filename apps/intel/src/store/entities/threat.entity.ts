import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Evidence, Level } from '#scoring';
import type { Claim } from '../../records/claim.js';
import type { ProductHints, ProductRef } from '../../records/track-record.js';

/** The evidence that a threat's own claims give. The rest is looked up when it is scored. */
export type OwnEvidence = Omit<Evidence, 'epss' | 'trackRecord'> & {
  products: ProductRef[];
  hints?: ProductHints;
};

/** What lists filter, order and show. It can be made again from the claims at any time. */
@Entity({ schema: 'intel', name: 'threats' })
@Index('threats_by_score', ['score', 'id'])
@Index('threats_by_published', ['published', 'id'])
@Index('threats_in_kev', ['published', 'id'], { where: 'kev' })
@Index('threats_by_level', ['level', 'published', 'id'])
@Index('threats_by_words', { synchronize: false })
export class Threat {
  @PrimaryColumn('text', { collation: 'C' })
  id!: string;

  @Column('text')
  title!: string;

  @Column('json', { nullable: true })
  names!: string[] | null;

  @Column('text', { nullable: true })
  vendor!: string | null;

  @Column('text', { nullable: true })
  product!: string | null;

  @Column('boolean')
  kev!: boolean;

  @Column('boolean')
  starter!: boolean;

  @Column('timestamptz')
  published!: Date;

  /** From when callers with delayed data see it. */
  @Column('timestamptz', { name: 'visible_at' })
  visibleAt!: Date;

  /** By the sources' dates. */
  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;

  /** By our clock. */
  @Column('timestamptz', { name: 'changed_at' })
  changedAt!: Date;

  /** Null for a rejected CVE, which keeps it out of every list. */
  @Column('double precision', { nullable: true })
  score!: number | null;

  @Column('text', { nullable: true })
  level!: Level | null;

  @Column('json')
  evidence!: OwnEvidence;

  /** The affected versions of its products, by all sources. */
  @Column('json', { nullable: true })
  versions!: Claim['versions'] | null;

  @Column('tsvector', { select: false })
  search!: string;
}
