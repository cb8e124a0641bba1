import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

/** Sends the headers and the first byte of the body. `finish` sends the rest, and gives the reply. */
export async function holdRequest(client, method, path, body) {
  const bytes = Buffer.from(JSON.stringify(body));
  const headers = {
    ...client.headers,
    'content-type': 'application/json',
    'content-length': bytes.length,
  };
  const sending = request(client.nextUrl() + path, { method, headers, agent: false });
  const answered = once(sending, 'response');
  answered.catch(() => undefined);
  await new Promise((sent) => sending.write(bytes.subarray(0, 1), sent));
  return {
    isAnswered: () => sending.res !== null,
    abort: () => sending.destroy(),
    async finish() {
      sending.end(bytes.subarray(1));
      const [response] = await answered;
      return { status: response.statusCode, body: await json(response) };
    },
  };
}
