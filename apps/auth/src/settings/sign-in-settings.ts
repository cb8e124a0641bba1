import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ApiError } from '#contracts';
import {
  flagSetting,
  numberSetting,
  parseSettings,
  Settings,
  StartError,
  urlSetting,
} from '#platform';

interface SignInTerms {
  ssoSubject: string | null;
  bypassSsoUntil: Date | null;
}

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

function isSafeIssuer(url: string): boolean {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || parsed.pathname.includes('/.well-known/')) return false;
  return (
    parsed.protocol === 'https:' ||
    (parsed.protocol === 'http:' && LOOPBACK.includes(parsed.hostname))
  );
}

const SETTINGS = {
  BARTIZAN_SESSION_HOURS: numberSetting(1, 24 * 365).default(12),
  BARTIZAN_PUBLIC_URL: urlSetting('https', 'http').optional(),
  BARTIZAN_SSO_ISSUER: z
    .string()
    .trim()
    .refine(isSafeIssuer, { error: "must be the issuer's https:// URL, without /.well-known/" })
    .optional(),
  BARTIZAN_SSO_CLIENT_ID: z.string().trim().optional(),
  BARTIZAN_SSO_CLIENT_SECRET: z.string().trim().optional(),
  BARTIZAN_SSO_CLIENT_AUTH: z
    .enum(['basic', 'post'], { error: 'must be basic or post' })
    .default('basic'),
  BARTIZAN_SSO_NAME: z.string().default('single sign-on'),
  BARTIZAN_SSO_SCOPES: z.string().default('openid email profile'),
  BARTIZAN_SSO_PARAMETERS: z.string().trim().default(''),
  BARTIZAN_SSO_GROUPS_CLAIM: z.string().default('groups'),
  BARTIZAN_SSO_TRUST_EMAIL: flagSetting().default(false),
  BARTIZAN_SSO_REQUIRED: flagSetting().default(false),
  BARTIZAN_SSO_KEY_DAYS: numberSetting(1, 3650).default(30),
};

const NEEDED_FOR_SSO = [
  'BARTIZAN_SSO_ISSUER',
  'BARTIZAN_SSO_CLIENT_ID',
  'BARTIZAN_PUBLIC_URL',
] as const;

@Injectable()
export class SignInSettings {
  readonly values: z.output<z.ZodObject<typeof SETTINGS>>;

  constructor(settings: Settings) {
    const values = parseSettings(SETTINGS, settings.env);
    const missing = NEEDED_FOR_SSO.filter((name) => !values[name]);
    const isWanted =
      values.BARTIZAN_SSO_ISSUER ?? values.BARTIZAN_SSO_CLIENT_ID ?? values.BARTIZAN_SSO_REQUIRED;
    if (isWanted && missing.length > 0) {
      throw new StartError(`Single sign-on also needs ${missing.join(' and ')}.`);
    }
    this.values = values;
  }

  belongsToProvider(user?: SignInTerms): boolean {
    return this.values.BARTIZAN_SSO_ISSUER !== undefined && Boolean(user?.ssoSubject);
  }

  /** A lasting password of the provider's user would outlast their removal there. */
  allowsPassword(user?: SignInTerms): boolean {
    const needsProvider = this.values.BARTIZAN_SSO_REQUIRED || this.belongsToProvider(user);
    return !needsProvider || (user?.bypassSsoUntil ?? 0) > new Date();
  }

  assertPasswordAllowed(user?: SignInTerms): void {
    if (this.allowsPassword(user)) return;
    throw new ApiError(
      'FORBIDDEN',
      `Passwords are off for you. Sign in with ${this.values.BARTIZAN_SSO_NAME}.`,
    );
  }
}
