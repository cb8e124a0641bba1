import { ApiError, email as emailType, storableText } from '#contracts';
import type { SignInSettings } from '../settings/sign-in-settings.js';

type Claims = Record<string, unknown>;

/** Somebody for whom the provider vouches. The issuer and subject say who, and never the address. */
export interface Person {
  issuer: string;
  subject: string;
  email: string;
  groups: string[];
}

/** Null if the claim is absent, which some providers also make of an empty list. */
export function groupsIn(claims: Claims, { values }: SignInSettings): string[] | null {
  const groups = claims[values.BARTIZAN_SSO_GROUPS_CLAIM];
  if (groups === undefined || groups === null) return null;
  return [groups]
    .flat()
    .filter((group) => typeof group === 'string')
    .map(storableText);
}

function verifiedEmail(claims: Claims, { values }: SignInSettings): string {
  const type = emailType();
  const email = type.coerce(claims.email);
  if (type.problem(email) !== null) {
    throw new ApiError('FORBIDDEN', 'The provider gave no email address for you.');
  }
  // Some providers write the claim as a string, and some never send it.
  const verified = claims.email_verified ?? values.BARTIZAN_SSO_TRUST_EMAIL;
  if (verified !== true && verified !== 'true') {
    throw new ApiError('FORBIDDEN', 'The provider has not verified your email address.');
  }
  return email as string;
}

export function personIn(
  claims: Claims & { iss: string; sub: string },
  settings: SignInSettings,
): Person {
  return {
    issuer: claims.iss,
    subject: claims.sub,
    email: verifiedEmail(claims, settings),
    groups: groupsIn(claims, settings) ?? [],
  };
}
