import { readFileSync } from 'node:fs';
import type { Level } from '#scoring';

/** GitHub reads a rule's score: over 9 is critical, from 7 high and from 4 medium. */
export const RATINGS: Record<Level, { level: string; score: string }> = {
  CRITICAL: { level: 'error', score: '9.5' },
  HIGH: { level: 'error', score: '8.0' },
  MEDIUM: { level: 'warning', score: '5.5' },
  LOW: { level: 'note', score: '2.0' },
};

/** Our keys in `partialFingerprints`. GitHub adds `primaryLocationLineHash`, and warns about ours. */
export const FINGERPRINT = 'bartizanFingerprint/v1';
export const CONTENT_HASH = 'bartizanContentHash/v1';

/** In SARIF's messages, braces mark placeholders and brackets mark links. */
export const message = (text: string): object => ({
  text: text.replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&'),
});

export function place(path: string, region?: object): object {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Not that of `#platform`, which would load Nest. */
export function version(): string {
  const manifest = readFileSync(new URL('../../../../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

export interface Notification {
  level: 'error' | 'warning' | 'note';
  message: object;
  locations?: object[];
}

export function sarifLog(
  rules: object[],
  results: object[],
  notifications: Notification[],
  properties?: object,
): string {
  const run = {
    tool: { driver: { name: 'Bartizan', version: version(), rules } },
    invocations: [
      {
        executionSuccessful: notifications.every(({ level }) => level !== 'error'),
        toolExecutionNotifications: notifications,
      },
    ],
    columnKind: 'utf16CodeUnits',
    results,
    properties,
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2);
}
