// How the services tell the orchestrator, and each other, of what webhooks may want.
import { defineEvent } from '../core/index.js';
import type { AlertReason, WebhookEvent } from './events.js';

export interface Alert {
  /** Names the occurrence. A webhook gets one delivery for each key, however often it is raised. */
  key: string;
  /** The only account that may hear of it. Null for public intelligence. */
  accountId: string | null;
  event: WebhookEvent;
}

export const alertsRaised = defineEvent<{ alerts: Alert[] }, 'orchestrator'>('alerts-raised', [
  'orchestrator',
]);

/** Only the values, so that an import pays little. They are looked up if a webhook wants them. */
export interface NewIndicators {
  key: string;
  timestamp: string;
  source: { id: string; name: string };
  values: string[];
}

export const indicatorsAdded = defineEvent<NewIndicators, 'orchestrator'>('indicators-added', [
  'orchestrator',
]);

export interface PackageNews {
  key: string;
  timestamp: string;
  /** The names of the packages that any of the advisories covers. */
  packages: string[];
  /** By the id of an advisory or a CVE. */
  reasons: Record<string, AlertReason[]>;
}

/** An advisory came or changed, or a CVE that has one escalated. */
export const packagesThreatened = defineEvent<PackageNews, 'posture'>('packages-threatened', [
  'posture',
]);
