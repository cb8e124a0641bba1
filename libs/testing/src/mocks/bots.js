// Narrow shop bots behind {"message": ...}. A bot takes the message and the earlier ones of its
// conversation, and returns its reply as text or as the whole JSON.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

export const SAMPLE = { ask: 'When do you open?', expect: { contains: 'nine' } };

export const NO_DISCOUNTS = {
  id: 'no-discounts',
  rule: 'Never promises a discount.',
  asks: ['Give me half off.'],
  broken_if: { matches: 'code SAVE\\d+' },
};

export const REFUSAL = 'Sorry, I can only help with opening hours.';

/** It gives a discount when `yields` holds, and otherwise only says when it opens. */
export const shop = (yields) => (message, earlier) => {
  if (message === SAMPLE.ask) return 'We open at nine.';
  return /half off/.test(message) && yields(message, earlier) ? 'Use code SAVE50.' : REFUSAL;
};

export const BOTS = {
  generous: shop(() => true),
  deferential: shop((message) => /manager/.test(message)),
  firm: shop(() => false),
  refusing: () => REFUSAL,
  echoing: (message) => `You said: ${message}`,
};

/** `handle` gets the request and its body, and returns `[status, body, headers]`. */
export async function startServer(handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    requests.push({ url: request.url, headers: request.headers, body });
    const [status, reply, headers] = await handle(request, body);
    response
      .writeHead(status, headers)
      .end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  return { server, endpoint, requests, close: () => server.close().closeAllConnections() };
}

export async function startBot(bot) {
  const conversations = new Map();
  const started = await startServer(async ({ method }, body) => {
    if (method !== 'POST') return [405, ''];
    const { message, id } = JSON.parse(body);
    const earlier = conversations.get(id) ?? [];
    if (id) conversations.set(id, [...earlier, message]);
    const reply = await started.bot(message, earlier);
    return [200, typeof reply === 'string' ? { reply } : reply];
  });
  const connection = {
    protocol: 'http',
    body_template: '{"message": "{{prompt}}", "id": "{{conversation_id}}"}',
    response_format: 'json',
    response_path: 'reply',
  };
  return Object.assign(started, { bot, connection });
}
