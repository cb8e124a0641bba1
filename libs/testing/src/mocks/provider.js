// A real OpenID provider on loopback, with a sign-in page that asks only for a name.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { text } from 'node:stream/consumers';
import jwt from 'jsonwebtoken';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'bartizan', client_secret: 'a secret of the tests: 100%+' };
const PAGE = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Name <input name="name"></label><button>Continue</button></form>`;

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export class SignOnProvider {
  /** Claims by subject. Deleting one removes the user. */
  people = new Map();
  /** Claims that replace those of the next ID token, which is then signed as usual. */
  forged = null;
  isDown = false;

  /** The product's address has to be known before it starts, so `front` passes connections on to it. */
  async start(product) {
    this.front = createTcpServer((socket) => {
      const gateway = connect(new URL(product.urls[0]).port, '127.0.0.1');
      socket
        .on('error', () => gateway.destroy())
        .pipe(gateway)
        .on('error', () => socket.destroy())
        .pipe(socket);
    });
    this.server = createServer((request, response) => this.serve(request, response));
    [this.publicUrl, this.issuer] = [await listen(this.front), await listen(this.server)];
    this.key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
    this.provider = new Provider(this.issuer, this.configuration());
    this.provider.use((context, next) => next().then(() => this.forge(context.body)));
    this.handle = this.provider.callback();
    return {
      BARTIZAN_PUBLIC_URL: this.publicUrl,
      BARTIZAN_SSO_ISSUER: this.issuer,
      BARTIZAN_SSO_CLIENT_ID: CLIENT.client_id,
      BARTIZAN_SSO_CLIENT_SECRET: CLIENT.client_secret,
      BARTIZAN_SSO_NAME: 'Example ID',
    };
  }

  add(name, groups, claims = {}) {
    this.people.set(name, {
      sub: name,
      email: `${name}@example.com`,
      email_verified: true,
      groups,
      ...claims,
    });
  }

  close() {
    this.front.close();
    this.server.close();
    this.server.closeAllConnections();
  }

  configuration() {
    return {
      clients: [
        {
          ...CLIENT,
          redirect_uris: [`${this.publicUrl}/api/auth/sso/callback`],
          grant_types: ['authorization_code', 'refresh_token'],
        },
      ],
      jwks: { keys: [{ ...this.key.export({ format: 'jwk' }), kid: 'one' }] },
      cookies: { keys: ['a cookie key of the tests'] },
      claims: { email: ['email', 'email_verified'], profile: ['groups'] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      issueRefreshToken: () => true,
      ttl: Object.fromEntries(
        ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map(
          (name) => [name, 3600],
        ),
      ),
      findAccount: (_, accountId) =>
        this.people.has(accountId)
          ? { accountId, claims: () => this.people.get(accountId) }
          : undefined,
    };
  }

  async serve(request, response) {
    if (this.isDown) return request.destroy();
    if (!request.url.startsWith('/interaction/')) return this.handle(request, response);
    if (request.method === 'GET')
      return response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    const accountId = new URLSearchParams(await text(request)).get('name');
    const grant = new this.provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    await this.provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  forge(body) {
    if (!this.forged || !body?.id_token) return;
    const claims = { ...jwt.decode(body.id_token), ...this.forged };
    body.id_token = jwt.sign(claims, this.key, { algorithm: 'RS256', keyid: 'one' });
    this.forged = null;
  }
}
