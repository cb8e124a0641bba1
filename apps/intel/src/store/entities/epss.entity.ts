import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Apart from claims, because every row is replaced daily and a row alone makes no threat. */
@Entity({ schema: 'intel', name: 'epss' })
export class EpssScore {
  @PrimaryColumn('text', { name: 'cve_id', collation: 'C' })
  cveId!: string;

  @Column('double precision')
  score!: number;

  @Column('double precision', { nullable: true })
  percentile!: number | null;

  @Column('date')
  date!: string;
}
