import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { AiThreatType } from '#contracts';
import type { Level } from '#scoring';

/** An item of the AI threat feed. It is made from claims and documents whenever those change. */
@Entity({ schema: 'intel', name: 'ai_threats' })
@Index('ai_threats_by_published', ['published', 'reference'])
export class AiThreat {
  /** Its id at the source: a CVE, an advisory, or an ATLAS technique or case. */
  @PrimaryColumn('text', { collation: 'C' })
  reference!: string;

  @Column('text')
  type!: AiThreatType;

  @Column('text')
  title!: string;

  @Column('text', { nullable: true })
  summary!: string | null;

  @Column('text')
  severity!: Level;

  /** The fields that the source lacks and we derived. */
  @Column('text', { array: true })
  inferred!: ('title' | 'severity')[];

  @Column('timestamptz')
  published!: Date;

  @Column('timestamptz', { name: 'visible_at' })
  visibleAt!: Date;

  @Column('timestamptz', { name: 'changed_at' })
  changedAt!: Date;

  @Column('text')
  source!: string;

  @Column('text')
  url!: string;
}
