import { Column, Entity, Generated, Index, PrimaryColumn } from 'typeorm';
import type { Playbook } from '#contracts';

@Entity({ schema: 'intel', name: 'playbooks' })
@Index('playbooks_by_threat', ['accountId', 'cveId', 'version'], { unique: true })
@Index('playbooks_by_account', ['accountId', 'position'])
export class SavedPlaybook {
  @PrimaryColumn('text')
  id!: string;

  @Column('bigint')
  @Generated('increment')
  position!: string;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  @Column({ type: 'text', name: 'cve_id', collation: 'C' })
  cveId!: string;

  @Column('integer')
  version!: number;

  /** Plain JSON, which keeps the bytes as they were first served. */
  @Column('json')
  playbook!: Playbook;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}
