import type { ServiceDefinition } from '#platform';
import { ASSET_SECRETS } from './description/vault.js';
import { CreatePosture1798000003000 } from './migrations/1798000003000-create-posture.js';
import { AddFindingTriage1798000010200 } from './migrations/1798000010200-add-finding-triage.js';
import { AddExposure1798000020500 } from './migrations/1798000020500-add-exposure.js';
import { AddEvidence1799002100200 } from './migrations/1799002100200-add-evidence.js';
import { AddListing1799002000000 } from './migrations/1799002000000-add-listing.js';
import { AddPolicies1799001900000 } from './migrations/1799001900000-add-policies.js';
import { PostureModule } from './posture.module.js';
import { Assessment } from './store/assessment.entity.js';
import { Asset } from './store/asset.entity.js';
import { EngagementResult } from './store/engagement-result.entity.js';
import { PastAnswer, StoredFile } from './store/evidence.entity.js';
import { ComponentFlaw, ComponentUse, StoredFlaw } from './store/exposure.entity.js';
import { StoredTriage } from './store/finding-triage.entity.js';
import { IntelCursor, MatchState, StoredInventory } from './store/inventory.entity.js';
import { AssetScan } from './store/scan.entity.js';

export const service: ServiceDefinition = {
  name: 'posture',
  module: PostureModule,
  storage: {
    entities: [
      Assessment,
      PastAnswer,
      StoredFile,
      Asset,
      AssetScan,
      EngagementResult,
      StoredTriage,
      StoredFlaw,
      ComponentFlaw,
      ComponentUse,
      StoredInventory,
      MatchState,
      IntelCursor,
    ],
    migrations: [
      CreatePosture1798000003000,
      AddFindingTriage1798000010200,
      AddExposure1798000020500,
      AddPolicies1799001900000,
      AddListing1799002000000,
      AddEvidence1799002100200,
    ],
    sealed: [ASSET_SECRETS],
  },
};
