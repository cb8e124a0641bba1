import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import {
  type Alert,
  alertsRaised,
  indicatorsAdded,
  type PackageChanges,
  packagesThreatened,
} from '#contracts';
import { Jobs, newId } from '#platform';
import { sourceInfo } from '../records/source-catalogue.js';
import { StoredSource } from '../store/entities/source.entity.js';
import { StoredWatchlist } from '../store/entities/watchlist.entity.js';
import { Journal, keepJournal } from '../store/journal/journal.js';
import { IndicatorPolicies } from '../store/policy/indicator-policy.js';
import { documentsByKey } from '../store/queries/documents.js';
import { ScoringContexts } from '../store/scoring/scoring-context.js';
import { type BatchOrigin, raiseBatchAlerts } from './batch-changes.js';
import { type ThreatChange, threatChanges } from './threat-changes.js';

/** Publishes a batch's changes as events, in the transaction that stores the batch. */
@Injectable()
export class AlertPublisher {
  constructor(
    private readonly jobs: Jobs,
    private readonly contexts: ScoringContexts,
    private readonly policies: IndicatorPolicies,
  ) {}

  async withAlerts<Result>(
    db: EntityManager,
    source: string,
    write: () => Promise<Result>,
  ): Promise<Result> {
    const stored = await db.findOneBy(StoredSource, { id: source });
    if (!stored?.alertsFrom || !stored.redistribute || source === 'starter') return write();
    const journal = new Journal(source, stored.alertsFrom);
    keepJournal(db, journal);
    const result = await write();
    await this.publish(db, journal);
    return result;
  }

  private async publish(db: EntityManager, journal: Journal): Promise<void> {
    const source = { id: journal.source, name: sourceInfo(journal.source).name };
    const origin = { key: newId('evt'), timestamp: new Date().toISOString(), source };
    const { indicators, victims } = journal;
    if (indicators.size > 0) {
      await this.jobs.publish(db, indicatorsAdded, { ...origin, values: [...indicators] });
    }
    if (victims.length > 0) {
      await this.jobs.enqueue(db, raiseBatchAlerts, { ...origin, threats: [], victims });
    }
    if (journal.claims.size + journal.epssJumps.size + journal.advisories.length > 0) {
      await this.publishThreats(db, journal, origin);
    }
  }

  private async publishThreats(
    db: EntityManager,
    journal: Journal,
    origin: BatchOrigin,
  ): Promise<void> {
    const rules = await this.policies.rules.current(db);
    const threats = await threatChanges(db, journal, await this.contexts.current(db), rules);
    const escalated = threats.filter(({ escalations }) => escalations.length > 0);
    if (escalated.length > 0) {
      const alerts = escalated.map((news) => escalationAlert(news, origin));
      await this.jobs.publish(db, alertsRaised, { alerts });
    }
    if (threats.length > 0 && (await db.exists(StoredWatchlist))) {
      await this.jobs.enqueue(db, raiseBatchAlerts, { ...origin, threats, victims: [] });
    }
    if (!rules.redistributes('osv')) return;
    const news = await packageChanges(db, journal, escalated);
    if (news.packages.length > 0) {
      await this.jobs.publish(db, packagesThreatened, { ...origin, ...news });
    }
  }
}

function escalationAlert(news: ThreatChange, { key, timestamp, source }: BatchOrigin): Alert {
  const { threat, escalations: reasons, previousLevel } = news;
  const data = { threat, reasons, previous_level: previousLevel, source };
  return {
    key: `${key} ${threat.id}`,
    accountId: null,
    event: { type: 'threat.escalated', timestamp, data },
  };
}

async function packageChanges(
  db: EntityManager,
  { advisories }: Journal,
  escalated: ThreatChange[],
): Promise<Pick<PackageChanges, 'packages' | 'reasons'>> {
  const byCve = await documentsByKey(
    db,
    'advisory',
    escalated.map(({ threat }) => threat.id),
  );
  const all = [...advisories, ...[...byCve.values()].flat()];
  return {
    packages: [...new Set(all.flatMap(({ body }) => body.packages.map(({ name }) => name)))],
    reasons: {
      ...Object.fromEntries(advisories.map(({ id, reason }) => [id, [reason]])),
      ...Object.fromEntries(escalated.map(({ threat, escalations }) => [threat.id, escalations])),
    },
  };
}
