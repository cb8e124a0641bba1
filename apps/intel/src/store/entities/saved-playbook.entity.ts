import { Column, Entity, Index } from 'typeorm';
import type { Playbook } from '#contracts';
import { OwnedEntity } from '#platform';

@Entity({ schema: 'intel', name: 'playbooks' })
@Index('playbooks_by_threat', ['accountId', 'cveId', 'version'], { unique: true })
@Index('playbooks_by_account', ['accountId', 'position'])
export class SavedPlaybook extends OwnedEntity {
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
