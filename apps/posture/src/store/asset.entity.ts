import { Column, Entity, Index } from 'typeorm';
import type {
  AssetComponent,
  AssetType,
  ConnectionView,
  DeclaredControls,
  Policy,
  ProofMethod,
  Sample,
} from '#contracts';
import { OwnedEntity } from '#platform';
import type { Deduction, Level } from '#scoring';
import type { CheckResults } from '../model/check-results.js';
import type { Probe } from '../model/probe-result.js';

/** What may be shown of the sealed fields, so that reading an asset decrypts nothing. */
export interface Outline {
  connection: ConnectionView;
  toolNames: string[];
  hasSystemPrompt: boolean;
}

export interface Proof {
  method: ProofMethod;
  at: string;
}

export interface Listing {
  /** Of the last listing that worked. */
  at: string | null;
  /** Why the latest one did not. */
  failure: string | null;
}

@Entity({ schema: 'posture', name: 'assets' })
@Index('assets_by_account', ['accountId', 'position'])
export class Asset extends OwnedEntity {
  @Column('text')
  name!: string;

  @Column('text')
  type!: AssetType;

  @Column('text')
  provider!: string;

  @Column('text')
  env!: string;

  @Column('text', { name: 'masked_endpoint' })
  maskedEndpoint!: string;

  /** The `PrivateParts`, encrypted. */
  @Column('bytea')
  sealed!: Buffer;

  @Column('jsonb')
  outline!: Outline;

  @Column('jsonb')
  components!: AssetComponent[];

  @Column('jsonb')
  controls!: DeclaredControls;

  /** Here and in the sample, placeholders stand for the sealed values under `reveals`. */
  @Column('jsonb', { default: [] })
  policies!: Policy[];

  @Column('jsonb', { nullable: true })
  sample!: Sample | null;

  /** Counts the edits that bear on the score, so that a scan can tell that it was overtaken. */
  @Column('integer')
  revision!: number;

  @Column('integer', { name: 'scanned_revision', nullable: true })
  scannedRevision!: number | null;

  @Column('timestamptz', { name: 'endpoint_set_at' })
  endpointSetAt!: Date;

  @Column('jsonb', { nullable: true })
  proof!: Proof | null;

  @Column('jsonb', { name: 'last_probe', nullable: true })
  lastProbe!: Probe | null;

  /** Of an MCP asset's server. */
  @Column('jsonb', { nullable: true })
  listing!: Listing | null;

  /** What the last scan learnt of the components, so that an edit can rescore without intel. */
  @Column('jsonb', { name: 'last_matches', nullable: true })
  lastMatches!: CheckResults | null;

  @Column('integer')
  score!: number;

  @Column('text', { name: 'risk_level' })
  riskLevel!: Level;

  @Column('boolean')
  provisional!: boolean;

  @Column('jsonb')
  deductions!: Deduction[];

  /** Of the open findings of the last scan, so that a report need not read every scan. */
  @Column('jsonb', { name: 'finding_counts', default: {} })
  findingCounts!: Partial<Record<Level, number>>;

  @Column('text', { name: 'last_scan_id', nullable: true })
  lastScanId!: string | null;

  @Column('timestamptz', { name: 'last_scanned_at', nullable: true })
  lastScannedAt!: Date | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}
