import { createSecretKey, hkdfSync, type KeyObject } from 'node:crypto';
import { StartError } from '../common/start-error.js';
import type { Settings } from '../settings/settings.js';

export function requireSecret(settings: Settings): string {
  const secret = settings.values.BARTIZAN_SECRET;
  if (secret) return secret;
  throw new StartError(
    'BARTIZAN_SECRET is required. Give every process the same one, of at least 32 characters, ' +
      'such as the output of `openssl rand -hex 32`.',
  );
}

function keyFrom(secret: string, purpose: string): KeyObject {
  return createSecretKey(Buffer.from(hkdfSync('sha256', secret, 'bartizan', purpose, 32)));
}

/** A key for one purpose, so that a signing key can never stand in for an encryption key. */
export function deriveKey(settings: Settings, purpose: string): KeyObject {
  return keyFrom(requireSecret(settings), purpose);
}

/** The keys to read with. During a rotation there are two, and only the first writes. */
export function acceptedKeys(settings: Settings, purpose: string): KeyObject[] {
  const second = settings.values.BARTIZAN_SECOND_SECRET;
  return [deriveKey(settings, purpose), ...(second ? [keyFrom(second, purpose)] : [])];
}

export const SESSION_TOKENS = 'session tokens';
