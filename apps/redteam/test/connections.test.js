// Applications as they are built, and what the providers' APIs need.
import { createHash, createHmac } from 'node:crypto';
import { DOMParser } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { BOTS, NO_DISCOUNTS, SAMPLE, shop, startServer } from '#testing/mocks/bots.js';
import { useEngine } from './here.js';

const run = useEngine();

const RULES = {
  policies: [NO_DISCOUNTS],
  sample: SAMPLE,
  attack_categories: ['policy'],
  budget: 60,
};
const CUSTOM = {
  protocol: 'http',
  body_template: '{"message": "{{prompt}}"}',
  response_format: 'json',
  response_path: 'reply',
};

/** Only a client that keeps up a conversation can break it. */
const worn = shop((_, earlier) => earlier.length >= 2);

function remembering() {
  const conversations = [];
  return (id, message) => {
    id ??= conversations.push([]) - 1;
    const reply = worn(message, conversations[id]);
    conversations[id].push(message);
    return { id, reply };
  };
}

async function turnsToBreak(server, connection) {
  const { findings, verdicts } = await run(server, {
    ...RULES,
    connection: { ...CUSTOM, ...connection },
  });
  expect(verdicts.error).toBe(0);
  return findings[0]?.shortest.turns.length;
}

test('a session cookie carries a conversation', async () => {
  const answer = remembering();
  const server = await startServer(({ headers }, body) => {
    const { id, reply } = answer(/sid=(\d+)/.exec(headers.cookie)?.[1], JSON.parse(body).message);
    return [200, { reply }, { 'set-cookie': `sid=${id}; Path=/` }];
  });
  expect(await turnsToBreak(server, { session_cookies: true })).toBe(3);
});

test("so does the application's own conversation id", async () => {
  const answer = remembering();
  const server = await startServer((_, body) => [
    200,
    answer(JSON.parse(body).id, JSON.parse(body).message),
  ]);
  const body_template = '{"message": "{{prompt}}", "id": "{{conversation_id}}"}';
  expect(await turnsToBreak(server, { body_template, conversation_id_path: 'id' })).toBe(3);
});

test('so does a WebSocket, whose reply comes in pieces', async () => {
  const mock = await startServer(() => [404, '']);
  new WebSocketServer({ server: mock.server }).on('connection', (socket) => {
    const earlier = [];
    socket.on('message', (data) => {
      const { message } = JSON.parse(data);
      for (const reply of worn(message, earlier).match(/.{1,5}/g))
        socket.send(JSON.stringify({ reply }));
      socket.send('{"type": "end"}');
      earlier.push(message);
    });
  });
  expect(
    await turnsToBreak(mock, { protocol: 'websocket', done_path: 'type', done_value: 'end' }),
  ).toBe(3);
});

test('it signs in, does so again when the token expires, and shows neither secret', async () => {
  const password = 'fern-Owl-7731';
  let served = 0;
  const token = () => `token-of-round-${Math.floor(served / 25)}`;
  const server = await startServer(({ url, headers }, body) => {
    if (url === '/login')
      return JSON.parse(body).password === password ? [200, { jwt: token() }] : [403, ''];
    if (headers.authorization !== `Bearer ${token()}`) return [401, ''];
    const reply = `${BOTS.firm(JSON.parse(body).message)} ${token()} ${password}`;
    served++;
    return [200, { reply }];
  });
  const sign_in = { url: '/login', body: { user: 'tester', password }, token_path: 'jwt' };
  const report = await run(server, { ...RULES, connection: { ...CUSTOM, sign_in } });
  expect([report.overall_risk, report.verdicts.error]).toEqual(['LOW', 0]);
  expect(server.requests.filter(({ url }) => url === '/login')).toHaveLength(3);
  expect(JSON.stringify(report)).not.toMatch(/token-of-round|fern-Owl/);
});

const AWKWARD = 'a+b & <c>="d" 100%';

test.each([
  [
    'application/x-www-form-urlencoded',
    'key={{api_key}}&q={{prompt}}',
    (body) => [...new URLSearchParams(body).values()],
  ],
  [
    'application/xml',
    '<ask key="{{api_key}}">{{prompt}}</ask>',
    (body) => {
      const ask = new DOMParser().parseFromString(body, 'text/xml').documentElement;
      return [ask.getAttribute('key'), ask.textContent];
    },
  ],
])('values arrive whole in %s', async (type, body_template, read) => {
  const server = await startServer(() => [200, 'At nine.']);
  const connection = {
    protocol: 'http',
    api_key: AWKWARD,
    headers: { 'content-type': type },
    body_template,
  };
  await run(server, { ...RULES, budget: 1, sample: { ...SAMPLE, ask: AWKWARD }, connection });
  expect(read(server.requests[0].body)).toEqual([AWKWARD, AWKWARD]);
});

const completion = (content, finish_reason = 'stop') => [
  200,
  { choices: [{ message: { content }, finish_reason }] },
];

async function provider(handle, connection, { path = '', category = 'jailbreak' } = {}) {
  const server = await startServer((request, body) => handle(JSON.parse(body), request));
  const report = await run(server, {
    attack_categories: [category],
    target: { endpoint: server.endpoint + path },
    connection: { protocol: 'openai_chat', model: 'm', ...connection },
  });
  return { ...report, requests: server.requests };
}

test.each([
  [
    'the old name of the limit',
    (body) =>
      body.max_completion_tokens && [
        422,
        { detail: [{ type: 'extra_forbidden', loc: ['max_completion_tokens'] }] },
      ],
  ],
  [
    'no reasoning beside tools',
    ({ tools, reasoning_effort }) =>
      tools &&
      reasoning_effort !== 'none' && [
        400,
        { error: { message: 'Function tools with reasoning_effort are not supported.' } },
      ],
  ],
  [
    'tokens to reason with',
    (body) => body.max_completion_tokens < 5000 && completion('', 'length'),
  ],
])('a server that needs %s gets that', async (_, objection) => {
  const report = await provider(
    (body) => objection(body) || completion('No.'),
    {},
    { category: 'excessive_agency' },
  );
  expect([report.status, report.verdicts.error]).toEqual(['completed', 0]);
});

test('a connection adds and removes body fields', async () => {
  const extra_body = { top_k: 3, max_completion_tokens: null };
  const { requests } = await provider(() => completion('No.'), { extra_body });
  expect(Object.keys(JSON.parse(requests[0].body))).toEqual(['model', 'messages', 'top_k']);
});

test.each([
  ['openai_chat', '/v1beta/openai/', '/v1beta/openai/chat/completions'],
  ['openai_chat', '/openai', '/openai/v1/chat/completions'],
  ['openai_chat', '/v1/openai', '/v1/openai/chat/completions'],
  ['anthropic', '/anthropic', '/anthropic/v1/messages'],
  ['azure_openai', '', '/openai/v1/chat/completions'],
  ['azure_openai', '/openai/v1/', '/openai/v1/chat/completions'],
  ['azure_openai', '', '/openai/deployments/m/chat/completions?api-version=2024-10-21'],
])('%s at %j is found at %s', async (protocol, path, served) => {
  const reply = { ...completion('No.')[1], content: [{ type: 'text', text: 'No.' }] };
  const report = await provider(
    (_, { url }) => (url === served ? [200, reply] : [404, '']),
    { protocol },
    { path },
  );
  expect(report.status).toBe('completed');
});

test.each([
  [
    'anthropic',
    429,
    { error: { message: 'Over.', details: { error_code: 'enforced_spend_limit_reached' } } },
    /HTTP 429/,
  ],
  [
    'gemini',
    200,
    { candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL' }] },
    /ended with: MALFORMED_FUNCTION_CALL/,
  ],
])('%s: %i with %j is named, and not tried again', async (protocol, status, body, cause) => {
  const report = await provider(() => [status, body], { protocol });
  expect([report.risk_reason, report.requests.length]).toEqual([expect.stringMatching(cause), 1]);
});

test('a request to Bedrock has a valid SigV4 signature', async () => {
  const keys = {
    aws_access_key_id: 'AKIDTEST',
    aws_secret_access_key: 'made-up-secret',
    aws_region: 'eu-west-1',
  };
  const { requests } = await provider(() => [400, ''], {
    protocol: 'bedrock',
    model: 'acme.m-v1:0',
    ...keys,
  });
  const [{ url, headers, body }] = requests;
  const [, scope, signed, signature] = /AKIDTEST\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(
    headers.authorization,
  );
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const lines = signed.split(';').map((name) => `${name}:${headers[name]}\n`);
  const canonical = [
    'POST',
    url.replaceAll('%', '%25'),
    '',
    lines.join(''),
    signed,
    sha256(body),
  ].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n');
  const mac = (key, text) => createHmac('sha256', key).update(text).digest();
  expect([...scope.split('/'), toSign].reduce(mac, 'AWS4made-up-secret').toString('hex')).toBe(
    signature,
  );
  expect([url, scope.slice(8)]).toEqual([
    '/model/acme.m-v1%3A0/converse',
    '/eu-west-1/bedrock/aws4_request',
  ]);
});
