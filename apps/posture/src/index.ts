import type { ServiceDefinition } from '#platform';
import { Asset } from './assets/asset.entity.js';
import { ASSET_SECRETS } from './assets/vault.js';
import { Assessment } from './governance/assessment.entity.js';
import { CreatePosture1798000003000 } from './migrations/1798000003000-create-posture.js';
import { AddFindingTriage1798000010200 } from './migrations/1798000010200-add-finding-triage.js';
import { PostureModule } from './posture.module.js';
import { EngagementResult } from './scans/engagement-result.entity.js';
import { AssetScan } from './scans/scan.entity.js';
import { StoredTriage } from './triage/finding-triage.entity.js';

export const service: ServiceDefinition = {
  name: 'posture',
  module: PostureModule,
  storage: {
    entities: [Assessment, Asset, AssetScan, EngagementResult, StoredTriage],
    migrations: [CreatePosture1798000003000, AddFindingTriage1798000010200],
    sealed: [ASSET_SECRETS],
  },
};
