// The events from which the orchestrator makes webhook deliveries.
import { defineEvent } from '../core/index.js';
import type { AlertReason, WebhookEvent } from './events.js';

export interface Alert {
  /** The idempotency key: a webhook gets one delivery for each, however often it is raised. */
  key: string;
  /** The only account that may hear of it. Null for public intelligence. */
  accountId: string | null;
  event: WebhookEvent;
}

export const alertsRaised = defineEvent<{ alerts: Alert[] }, 'orchestrator'>('alerts-raised', [
  'orchestrator',
]);

/** Only the values, which keeps imports fast. They are looked up if a webhook subscribes. */
export interface NewIndicators {
  key: string;
  timestamp: string;
  source: { id: string; name: string };
  values: string[];
}

export const indicatorsAdded = defineEvent<NewIndicators, 'orchestrator'>('indicators-added', [
  'orchestrator',
]);

export interface PackageChanges {
  key: string;
  timestamp: string;
  /** The names of the packages that any of the advisories covers. */
  packages: string[];
  /** By the id of an advisory or a CVE. */
  reasons: Record<string, AlertReason[]>;
}

/** An advisory came or changed, or a CVE that has one escalated. */
export const packagesThreatened = defineEvent<PackageChanges, 'posture'>('packages-threatened', [
  'posture',
]);
