import supertest from 'supertest';

/** Calls the API with one set of headers. Each request goes to the next gateway in turn. */
export class Client {
  constructor(nextUrl, headers = {}) {
    this.nextUrl = nextUrl;
    this.headers = headers;
  }

  request(method, path, body) {
    return supertest(this.nextUrl())[method](path).set(this.headers).send(body);
  }

  get(path, query = {}) {
    return this.request('get', path).query(query);
  }

  post(path, body) {
    return this.request('post', path, body);
  }

  put(path, body) {
    return this.request('put', path, body);
  }

  patch(path, body) {
    return this.request('patch', path, body);
  }

  delete(path) {
    return this.request('delete', path);
  }
}

/** How many responses had each status. */
export function countStatuses(responses) {
  const counts = {};
  for (const { status } of responses) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

export function inParallel(count, request) {
  return Promise.all(Array.from({ length: count }, (_, index) => request(index)));
}
