import { Column, Entity, ForeignKey, Index } from 'typeorm';
import type { AssetScanResult, AssetScanSummary } from '#contracts';
import { OwnedEntity } from '#platform';
import type { ScanFact } from '../model/scan-facts.js';
import { Asset } from './asset.entity.js';

export type ScanDetails = Omit<AssetScanResult, keyof AssetScanSummary>;

@Entity({ schema: 'posture', name: 'asset_scans' })
@Index('asset_scans_by_asset', ['assetId', 'position'])
export class AssetScan extends OwnedEntity {
  @Column('text', { name: 'asset_id' })
  @ForeignKey(() => Asset, { name: 'asset_scans_asset', onDelete: 'CASCADE' })
  assetId!: string;

  @Column('jsonb')
  summary!: AssetScanSummary;

  @Column('jsonb')
  details!: ScanDetails;

  @Column('jsonb')
  facts!: ScanFact[];
}
