import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A loopback server for one test. `answer` gets each request and gives `[status, headers, body]`. */
export async function mockEndpoint(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    const [status, replyHeaders = {}, body = '{}'] = answer(request);
    response.writeHead(status, { 'content-type': 'application/json', ...replyHeaders }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

function readQuestion(query) {
  const labels = [];
  let at = 12;
  for (; query[at] > 0; at += query[at] + 1) {
    labels.push(query.toString('ascii', at + 1, at + 1 + query[at]));
  }
  return { name: labels.join('.').toLowerCase(), bytes: query.subarray(12, at + 5) };
}

function txtAnswer(value) {
  const [nameAsInQuestion, typeTxt, classIn, noCaching] = [
    [0xc0, 12],
    [0, 16],
    [0, 1],
    [0, 0, 0, 0],
  ];
  const head = [...nameAsInQuestion, ...typeTxt, ...classIn, ...noCaching];
  return Buffer.from([...head, 0, value.length + 1, value.length, ...Buffer.from(value)]);
}

/** A loopback DNS server that answers from `records`, a map of names to TXT values. */
export async function mockDns() {
  const records = new Map();
  const socket = createSocket('udp4').on('message', (query, from) => {
    const question = readQuestion(query);
    const values = records.get(question.name) ?? [];
    const code = values.length > 0 ? 0 : 3;
    const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, values.length, 0, 0, 0, 0];
    const reply = Buffer.concat([Buffer.from(header), question.bytes, ...values.map(txtAnswer)]);
    socket.send(reply, from.port, from.address);
  });
  await once(socket.bind(0, '127.0.0.1').unref(), 'listening');
  return { address: `127.0.0.1:${socket.address().port}`, records };
}
