import type { KeyObject } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import passport from 'passport';
import { Strategy, type VerifiedCallback, ExtractJwt } from 'passport-jwt';
import { TOKEN_ISSUER } from '#contracts';
import { acceptedKeys, SESSION_TOKENS, Settings } from '#platform';

export interface TokenClaims {
  sid: string;
}

type Middleware = (request: IncomingMessage, response: null, next: () => void) => void;

/** The gate has already refused HTTP Basic on the routes that do not take it. */
const TOKEN_IN_REQUEST = ExtractJwt.fromExtractors<IncomingMessage>([
  ExtractJwt.fromAuthHeaderAsBearerToken(),
  ({ headers }) => basicPassword(headers.authorization ?? '') ?? null,
]);

function strategyFor(key: KeyObject): Strategy {
  return new Strategy(
    {
      jwtFromRequest: TOKEN_IN_REQUEST,
      // @ts-expect-error The types omit KeyObject, which jsonwebtoken checks five times faster.
      secretOrKey: key,
      algorithms: ['HS256'],
      issuer: TOKEN_ISSUER,
    },
    (claims: TokenClaims, done: VerifiedCallback) => done(null, claims),
  );
}

@Injectable()
export class Tokens {
  private readonly passport = new passport.Passport();
  /** One for each accepted secret. Passport tries them in order. */
  private readonly strategies: string[] = [];

  constructor(settings: Settings) {
    for (const [index, key] of acceptedKeys(settings, SESSION_TOKENS).entries()) {
      this.passport.use(`jwt-${index}`, strategyFor(key));
      this.strategies.push(`jwt-${index}`);
    }
  }

  /** The claims of the request's token, if we signed it and it has not expired. */
  verify(request: IncomingMessage): Promise<TokenClaims | null> {
    return new Promise((resolve) => {
      const report = (_: unknown, claims?: TokenClaims | false): void => resolve(claims || null);
      const authenticate = this.passport.authenticate(this.strategies, report) as Middleware;
      authenticate(request, null, () => resolve(null));
    });
  }
}

export function basicPassword(authorization: string): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(authorization)?.[1] ?? '';
  return /^[^:]*:([!-~]+)$/.exec(Buffer.from(encoded, 'base64').toString())?.[1];
}
