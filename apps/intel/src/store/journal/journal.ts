import type { EntityManager } from 'typeorm';
import { type AlertReason, DAY_MS } from '#contracts';
import type { Advisory, VictimClaim } from '../../records/document-bodies.js';
import type { StoredClaim } from '../entities/claim.entity.js';
import type { Epss } from '../queries/epss.js';

/** Sources publish late, so a new record may be dated somewhat before their last load. */
const LATE_ARRIVAL_MS = 30 * DAY_MS;

export interface ClaimChange {
  before: StoredClaim[];
  after: StoredClaim[];
}

/** The changes of one batch that may raise alerts. */
export class Journal {
  readonly claims = new Map<string, ClaimChange>();
  /** The score before the jump, by CVE. */
  readonly epssJumps = new Map<string, Epss | null>();
  readonly advisories: { id: string; body: Advisory; reason: AlertReason }[] = [];
  readonly victims: VictimClaim[] = [];
  readonly indicators = new Set<string>();

  constructor(
    readonly source: string,
    private readonly alertsFrom: Date,
  ) {}

  /** An old record that is loaded late, such as an earlier year of NVD, raises no alert. */
  isBackfill(published: string | undefined): boolean {
    return Date.parse(published ?? '') < this.alertsFrom.getTime() - LATE_ARRIVAL_MS;
  }

  claimChanged(incoming: StoredClaim, change: ClaimChange): void {
    const { cveId, source, claim } = incoming;
    const isAdded = !change.before.some((other) => other.source === source);
    // KEV is loaded whole, so whatever it gains is an addition.
    if (isAdded && source !== 'cisa-kev' && this.isBackfill(claim.published)) return;
    this.claims.set(cveId, { ...change, before: this.claims.get(cveId)?.before ?? change.before });
  }

  advisoryChanged(id: string, body: Advisory, before: Advisory | undefined): void {
    if (
      before
        ? affectedVersionsOf(before) === affectedVersionsOf(body)
        : this.isBackfill(body.published)
    )
      return;
    this.advisories.push({ id, body, reason: before ? 'advisory_changed' : 'new_advisory' });
  }

  victimAdded(victim: VictimClaim): void {
    if (!this.isBackfill(victim.discovered)) this.victims.push(victim);
  }
}

/** Leaves out version lists that only repeat a range, since they grow with every release. */
function affectedVersionsOf({ packages }: Advisory): string {
  return JSON.stringify(
    packages.map((one) => (one.spans.length > 0 ? { ...one, versions: [] } : one)),
  );
}

const journals = new WeakMap<EntityManager, Journal>();

export function keepJournal(transaction: EntityManager, journal: Journal): void {
  journals.set(transaction, journal);
}

/** Undefined during a source's first load or a purge, which raise no alerts. */
export function journalOf(transaction: EntityManager): Journal | undefined {
  return journals.get(transaction);
}
