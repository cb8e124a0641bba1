import { once } from 'node:events';
import { createServer } from 'node:http';

/** A mock of every feed's publisher, on loopback. */
export class Publisher {
  requests = [];
  routes = new Map();

  async start() {
    this.server = createServer(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, 'http://mock');
      let body = '';
      for await (const chunk of request) body += chunk;
      const seen = {
        path: pathname,
        query: Object.fromEntries(searchParams),
        headers: request.headers,
        body,
      };
      this.requests.push(seen);
      const answer = this.routes.get(pathname) ?? status(404);
      const reply = typeof answer === 'function' ? answer(response, seen) : answer;
      if (reply === undefined || reply === response) return;
      response.end(
        typeof reply === 'string' || Buffer.isBuffer(reply) ? reply : JSON.stringify(reply),
      );
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  /** Takes a body, or a function that returns one or answers by itself. */
  serve(path, answer) {
    this.routes.set(path, answer);
  }

  requestsTo(path) {
    return this.requests.filter((request) => request.path === path);
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}

export const status = (code, headers) => (response) => response.writeHead(code, headers).end();

export const hang = () => undefined;

/** Drops the connection half way through the body. */
export const cutOff = (body) => (response) => {
  response.writeHead(200, { 'content-length': Buffer.byteLength(body) });
  response.write(body.slice(0, body.length / 2), () => response.destroy());
};

export const tagged =
  (etag, body) =>
  (response, { headers }) =>
    headers['if-none-match'] === etag
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag }).end(body);
