import type { ServiceDefinition } from '#platform';
import { ASSET_SECRETS } from './description/vault.js';
import { CreatePosture1798000003000 } from './migrations/1798000003000-create-posture.js';
import { AddFindingTriage1798000010200 } from './migrations/1798000010200-add-finding-triage.js';
import { PostureModule } from './posture.module.js';
import { Assessment } from './store/assessment.entity.js';
import { Asset } from './store/asset.entity.js';
import { EngagementResult } from './store/engagement-result.entity.js';
import { StoredTriage } from './store/finding-triage.entity.js';
import { AssetScan } from './store/scan.entity.js';

export const service: ServiceDefinition = {
  name: 'posture',
  module: PostureModule,
  storage: {
    entities: [Assessment, Asset, AssetScan, EngagementResult, StoredTriage],
    migrations: [CreatePosture1798000003000, AddFindingTriage1798000010200],
    sealed: [ASSET_SECRETS],
  },
};
