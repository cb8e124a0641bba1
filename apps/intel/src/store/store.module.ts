import { Module } from '@nestjs/common';
import { IndicatorPolicies } from './policy/indicator-policy.js';
import { ScoringContexts } from './scoring/scoring-context.js';
import { ClaimStore } from './writers/claim-store.js';
import { DocumentStore } from './writers/document-store.js';
import { IndicatorReview } from './writers/indicator-review.js';
import { Rescorer } from './writers/rescorer.js';

@Module({
  providers: [
    ClaimStore,
    DocumentStore,
    IndicatorReview,
    IndicatorPolicies,
    Rescorer,
    ScoringContexts,
  ],
  exports: [
    ClaimStore,
    DocumentStore,
    IndicatorReview,
    IndicatorPolicies,
    Rescorer,
    ScoringContexts,
  ],
})
export class StoreModule {}
