import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { Claim } from '../../records/claim.js';
import type { ClaimSource } from '../../records/claim-sources.js';

/** The newest version of what a source says of a CVE. Threats are made from these alone. */
@Entity({ schema: 'intel', name: 'claims' })
export class StoredClaim {
  @PrimaryColumn('text', { name: 'cve_id', collation: 'C' })
  cveId!: string;

  @PrimaryColumn('text')
  @Index('claims_by_source')
  source!: ClaimSource;

  @Column('timestamptz', { name: 'as_of' })
  asOf!: Date;

  @Column('timestamptz', { name: 'first_seen_at' })
  firstSeenAt!: Date;

  @Column('text')
  digest!: string;

  @Column('json')
  claim!: Claim;
}
