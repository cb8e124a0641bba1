import {
  Column,
  Entity,
  type EntityManager,
  ForeignKey,
  Index,
  MoreThanOrEqual,
  PrimaryColumn,
} from 'typeorm';
import type { CategoryOutcome, EngagementOutcome } from '#contracts';
import { Asset } from './asset.entity.js';

const MOST_CONSIDERED = 1000;

@Entity({ schema: 'posture', name: 'engagement_results' })
@Index('engagement_results_by_asset', ['assetId', 'endedAt'])
export class EngagementResult {
  @PrimaryColumn('text', { name: 'engagement_id' })
  engagementId!: string;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  @Column('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'engagement_results_asset', onDelete: 'CASCADE' })
  assetId!: string;

  @Column('timestamptz', { name: 'ended_at' })
  endedAt!: Date;

  @Column('text', { name: 'overall_risk' })
  overallRisk!: EngagementOutcome['overallRisk'];

  @Column('jsonb')
  categories!: CategoryOutcome[];

  /** Whether a stored scan has taken it in. */
  @Column('boolean')
  scanned!: boolean;
}

/** The engagements against the asset's present endpoint, newest first. */
export function engagementsOf(db: EntityManager, asset: Asset): Promise<EngagementResult[]> {
  return db.find(EngagementResult, {
    where: { assetId: asset.id, endedAt: MoreThanOrEqual(asset.endpointSetAt) },
    order: { endedAt: 'DESC' },
    take: MOST_CONSIDERED,
  });
}
