import type { KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import passport from 'passport';
import { Strategy, type VerifiedCallback } from 'passport-jwt';
import { TOKEN_ISSUER } from '#contracts';
import { acceptedKeys, SESSION_TOKENS, Settings } from '#platform';

export interface TokenClaims {
  sid: string;
}

type Authenticate = (request: { token: string }, response: object, next: () => void) => void;

function strategyFor(key: KeyObject): Strategy {
  return new Strategy(
    {
      jwtFromRequest: (request: { token: string }) => request.token,
      // The types omit KeyObject, which jsonwebtoken takes and checks five times faster.
      secretOrKey: key as unknown as Buffer,
      algorithms: ['HS256'],
      issuer: TOKEN_ISSUER,
    },
    (claims: TokenClaims, done: VerifiedCallback) => done(null, claims),
  );
}

@Injectable()
export class Tokens {
  /** Passport tries them in turn. */
  private readonly strategies: Strategy[];

  constructor(settings: Settings) {
    this.strategies = acceptedKeys(settings, SESSION_TOKENS).map(strategyFor);
  }

  /** The claims of a token that we signed and that has not expired, or null. */
  verify(token: string): Promise<TokenClaims | null> {
    return new Promise((resolve) => {
      const report = (_: unknown, claims?: TokenClaims | false): void => resolve(claims || null);
      // The types allow a list only of names, and passport takes one of strategies too.
      const strategies = this.strategies as unknown as string[];
      const authenticate = passport.authenticate(strategies, report) as Authenticate;
      authenticate({ token }, {}, () => resolve(null));
    });
  }
}
