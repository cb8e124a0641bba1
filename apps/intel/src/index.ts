import type { ServiceDefinition } from '#platform';
import { IntelModule } from './intel.module.js';
import { CreateIntel1798000002000 } from './migrations/1798000002000-create-intel.js';
import { CreatePlaybooks1798000002500 } from './migrations/1798000002500-create-playbooks.js';
import { AddThreatTriage1798000010100 } from './migrations/1798000010100-add-threat-triage.js';
import { AddAlertsFrom1798000011100 } from './migrations/1798000011100-add-alerts-from.js';
import { AddOwnIndicators1798000011200 } from './migrations/1798000011200-add-own-indicators.js';
import { AddVendorNames1798000020200 } from './migrations/1798000020200-add-vendor-names.js';
import { AddTagCounts1798000020300 } from './migrations/1798000020300-add-tag-counts.js';
import { AddAdvisoryChanges1798000020400 } from './migrations/1798000020400-add-advisory-changes.js';
import { AddFlawNames1799002200000 } from './migrations/1799002200000-add-flaw-names.js';
import { AdvisoryChange } from './store/entities/advisory-change.entity.js';
import { AiThreat } from './store/entities/ai-threat.entity.js';
import { StoredClaim } from './store/entities/claim.entity.js';
import { StoredDocument } from './store/entities/document.entity.js';
import { EpssScore } from './store/entities/epss.entity.js';
import { AllowListEntry, StoredIndicator } from './store/entities/indicator.entity.js';
import { Marker } from './store/entities/marker.entity.js';
import {
  IndicatorTag,
  PrivateIndicator,
  StoredTagCount,
} from './store/entities/private-indicator.entity.js';
import { SavedPlaybook } from './store/entities/saved-playbook.entity.js';
import { ScoringState, SourceState } from './store/entities/scoring-state.entity.js';
import { StoredSource } from './store/entities/source.entity.js';
import { ThreatTriage } from './store/entities/threat-triage.entity.js';
import { Threat } from './store/entities/threat.entity.js';
import { VendorName } from './store/entities/vendor-name.entity.js';
import { StoredWatchlist } from './store/entities/watchlist.entity.js';

export const service: ServiceDefinition = {
  name: 'intel',
  module: IntelModule,
  storage: {
    entities: [
      StoredClaim,
      Threat,
      ThreatTriage,
      EpssScore,
      ScoringState,
      SourceState,
      StoredSource,
      StoredDocument,
      Marker,
      AiThreat,
      StoredIndicator,
      AllowListEntry,
      PrivateIndicator,
      IndicatorTag,
      StoredTagCount,
      StoredWatchlist,
      SavedPlaybook,
      VendorName,
      AdvisoryChange,
    ],
    migrations: [
      CreateIntel1798000002000,
      CreatePlaybooks1798000002500,
      AddThreatTriage1798000010100,
      AddAlertsFrom1798000011100,
      AddOwnIndicators1798000011200,
      AddVendorNames1798000020200,
      AddTagCounts1798000020300,
      AddAdvisoryChanges1798000020400,
      AddFlawNames1799002200000,
    ],
  },
};
