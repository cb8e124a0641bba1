import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const answer =
  (status, headers, body = '') =>
  (response) =>
    response.writeHead(status, headers).end(body);

export const hang = () => undefined;

/** A server on loopback that keeps what it is sent, and answers as `behaviour` says. */
export class Receiver {
  requests = [];

  constructor(behaviour = answer(204)) {
    this.behaviour = behaviour;
    this.server = createServer(async (request, response) => {
      const body = await text(request).catch(() => null);
      if (body === null) return;
      this.requests.push({ body, headers: request.headers, path: request.url });
      this.behaviour(response);
    });
  }

  /** After `close`, on the same port again. */
  async listen() {
    await once(this.server.listen(this.port ?? 0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}/hooks/T0KEN`;
    return this;
  }

  close() {
    this.server.close().closeAllConnections();
  }

  get ids() {
    return [...new Set(this.requests.map(({ headers }) => headers['webhook-id']))];
  }

  /** The bodies, each delivery once. */
  get events() {
    const byId = new Map(this.requests.map(({ headers, body }) => [headers['webhook-id'], body]));
    return [...byId.values()].map((body) => JSON.parse(body));
  }
}
