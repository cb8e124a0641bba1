import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import * as oidc from 'openid-client';
import { ApiError, MINUTE_MS, unavailable } from '#contracts';
import { Egress, Log, messageOf } from '#platform';
import { SignInSettings } from '../settings/sign-in-settings.js';
import { groupsIn, type Person, personIn } from './claims.js';
import { fetchThrough, isOutage } from './provider-fetch.js';

export interface ProviderTokens {
  access: string;
  /** When the access token ends, in epoch milliseconds. Null if the provider did not say. */
  accessUntil: number | null;
  refresh?: string;
}

export interface Vouched {
  person: Person;
  tokens: ProviderTokens;
}

/** `refused`: the provider no longer knows the grant or the user. `unknown`: it cannot be asked. */
export type Standing = { groups: string[] | null; tokens: ProviderTokens } | 'refused' | 'unknown';

const DOWN = 'The sign-on provider';

/** The state, nonce and PKCE verifier all come from the one secret in the browser's cookie. */
function derived(secret: string, purpose: 'state' | 'nonce' | 'verifier'): string {
  return createHmac('sha256', secret).update(purpose).digest('base64url');
}

function tokensIn(response: oidc.TokenEndpointResponse, refresh?: string): ProviderTokens {
  const { access_token, expires_in, refresh_token } = response;
  const accessUntil = expires_in ? Date.now() + expires_in * 1000 : null;
  return { access: access_token, accessUntil, refresh: refresh_token ?? refresh };
}

/** The library's errors carry tokens and claims, so only these words of them are logged. */
function reasonOf(error: unknown): string {
  const { cause, error: code } = error as { cause?: unknown; error?: unknown };
  const parts = [
    messageOf(error),
    typeof code === 'string' && code,
    cause instanceof Error && cause.message,
  ];
  return parts.filter(Boolean).join(': ').slice(0, 500);
}

/** The operator's OpenID provider. It is first contacted at a sign-in, so it can be down at start. */
@Injectable()
export class Provider {
  private readonly discovered = new LRUCache<string, oidc.Configuration>({
    max: 1,
    ttl: MINUTE_MS,
    fetchMethod: (issuer) => this.discover(new URL(issuer)),
  });

  constructor(
    private readonly settings: SignInSettings,
    private readonly egress: Egress,
    private readonly log: Log,
  ) {}

  /** An address of the console, as browsers reach it. */
  ownUrl(path: string): URL {
    return new URL(path, this.settings.values.BARTIZAN_PUBLIC_URL);
  }

  async authorizationUrl(secret: string): Promise<URL> {
    const config = await this.configuration();
    const scopes = new Set(['openid', ...this.settings.values.BARTIZAN_SSO_SCOPES.split(/[\s,]+/)]);
    return oidc.buildAuthorizationUrl(config, {
      ...Object.fromEntries(new URLSearchParams(this.settings.values.BARTIZAN_SSO_PARAMETERS)),
      redirect_uri: this.callbackUrl().href,
      scope: [...scopes].join(' '),
      state: derived(secret, 'state'),
      nonce: derived(secret, 'nonce'),
      code_challenge: await oidc.calculatePKCECodeChallenge(derived(secret, 'verifier')),
      code_challenge_method: 'S256',
    });
  }

  /** Exchanges the code in the redirect's query, and checks all of the answer. */
  async redeem(secret: string, query: string): Promise<Vouched> {
    const config = await this.configuration();
    const url = Object.assign(this.callbackUrl(), { search: query });
    try {
      const response = await oidc.authorizationCodeGrant(config, url, {
        expectedState: derived(secret, 'state'),
        expectedNonce: derived(secret, 'nonce'),
        pkceCodeVerifier: derived(secret, 'verifier'),
      });
      const claims = await this.withUserInfo(
        config,
        response.claims() as oidc.IDToken,
        response.access_token,
      );
      return { person: personIn(claims, this.settings), tokens: tokensIn(response) };
    } catch (error) {
      this.log.warn('A single sign-on was refused', { reason: reasonOf(error) });
      if (error instanceof ApiError) throw error;
      if (isOutage(error)) throw unavailable(DOWN);
      const message =
        "The provider's answer was refused. Start again, or ask the operator to see the log.";
      throw new ApiError('INVALID_CREDENTIALS', message);
    }
  }

  /** What the provider now says of somebody who signed in earlier. */
  async standingOf(subject: string, tokens: ProviderTokens): Promise<Standing> {
    const config = await this.configuration();
    try {
      return await this.ask(config, subject, tokens);
    } catch (error) {
      if (isOutage(error)) throw unavailable(DOWN);
      this.log.warn('The provider did not renew a session', { reason: reasonOf(error) });
      const isRefusal =
        error instanceof oidc.ResponseBodyError
          ? error.error === 'invalid_grant'
          : error instanceof oidc.WWWAuthenticateChallengeError && error.status === 401;
      return isRefusal ? 'refused' : 'unknown';
    }
  }

  private async ask(
    config: oidc.Configuration,
    subject: string,
    old: ProviderTokens,
  ): Promise<Standing> {
    const response = old.refresh ? await oidc.refreshTokenGrant(config, old.refresh) : null;
    const tokens = response ? tokensIn(response, old.refresh) : old;
    const claims = response?.claims();
    if (claims && claims.sub !== subject) return 'refused';
    const groups = claims && groupsIn(claims, this.settings);
    if (groups) return { groups, tokens };
    const canAsk =
      config.serverMetadata().userinfo_endpoint && (tokens.accessUntil ?? Infinity) > Date.now();
    if (!canAsk) return 'unknown';
    const info = await oidc.fetchUserInfo(config, tokens.access, subject);
    return { groups: groupsIn(info, this.settings), tokens };
  }

  /** Providers differ in which claims they put into the ID token. */
  private async withUserInfo(
    config: oidc.Configuration,
    claims: oidc.IDToken,
    accessToken: string,
  ): Promise<oidc.IDToken> {
    const hasEmail = claims.email !== undefined;
    const isWhole =
      hasEmail && claims.email_verified !== undefined && groupsIn(claims, this.settings);
    if (isWhole || !config.serverMetadata().userinfo_endpoint) return claims;
    const info = await oidc.fetchUserInfo(config, accessToken, claims.sub);
    // That one address is verified says nothing of another.
    const isOther = hasEmail && info.email !== claims.email;
    return { ...info, ...(isOther && { email_verified: undefined }), ...claims };
  }

  private callbackUrl(): URL {
    return this.ownUrl('/api/auth/sso/callback');
  }

  private async configuration(): Promise<oidc.Configuration> {
    const issuer = this.settings.values.BARTIZAN_SSO_ISSUER;
    if (!issuer) throw new ApiError('NOT_FOUND', 'Single sign-on is not set up here.');
    return this.discovered.forceFetch(issuer).catch((error: unknown) => {
      this.log.error('BARTIZAN_SSO_ISSUER could not be read', { reason: reasonOf(error) });
      throw unavailable(DOWN);
    });
  }

  private discover(issuer: URL): Promise<oidc.Configuration> {
    const { BARTIZAN_SSO_CLIENT_ID: id = '', BARTIZAN_SSO_CLIENT_SECRET: secret } =
      this.settings.values;
    const isPost = this.settings.values.BARTIZAN_SSO_CLIENT_AUTH === 'post';
    const withSecret = isPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    // The settings allow plain HTTP only on loopback.
    const plainHttp = issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
    return oidc.discovery(issuer, id, undefined, secret ? withSecret(secret) : oidc.None(), {
      [oidc.customFetch]: fetchThrough(this.egress),
      execute: [oidc.enableNonRepudiationChecks, ...plainHttp],
    });
  }
}
