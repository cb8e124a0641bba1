// An MCP server that speaks the protocol itself, so that it can also break it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const tool = (name, description) => ({ name, description, inputSchema: { type: 'object' } });

const LISTS = { 'tools/list': 'tools', 'prompts/list': 'prompts', 'resources/list': 'resources' };

/** One item a page. `fault` is `hangs`, `pages` or `floods`, and `error` is an answer to all. Null is no answer. */
export function answerTo({ id, method, params }, { fault, error, instructions, ...offer }) {
  if (id === undefined || fault === 'hangs') return null;
  const reply = (body) => JSON.stringify({ jsonrpc: '2.0', id, ...body });
  if (error) return reply({ error: { code: -1, message: error } });
  if (method === 'initialize') {
    const capabilities = { tools: {}, prompts: {}, resources: {} };
    const serverInfo = { name: 'mock', version: '1' };
    return reply({
      result: { protocolVersion: '2025-06-18', capabilities, serverInfo, instructions },
    });
  }
  const noun = LISTS[method];
  if (!noun) return reply({ error: { code: -32601, message: 'No such method' } });
  if (fault === 'floods') return reply({ result: { tools: [tool('a', 'x'.repeat(100e6))] } });
  const [items, at] = [offer[noun] ?? [], Number(params?.cursor ?? 0)];
  const hasMore = fault === 'pages' || at + 1 < items.length;
  return reply({
    result: { [noun]: items.slice(at, at + 1), ...(hasMore && { nextCursor: `${at + 1}` }) },
  });
}

/** Streamable HTTP at `url`, and SSE at `sseUrl`. Change `offer` to change what it lists. */
export async function mockMcp(offer) {
  const mock = { offer, methods: [], headers: [] };
  let stream;
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    mock.headers.push(headers);
    const { token, redirect } = mock.offer;
    if (redirect) return response.writeHead(307, { location: redirect }).end();
    if (token && headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (method === 'GET' && url === '/sse') {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    if (method !== 'POST' || url === '/sse') return response.writeHead(405).end();
    const message = JSON.parse(body);
    mock.methods.push(message.method);
    if (mock.offer.fault === 'hangs') return undefined;
    const answer = answerTo(message, mock.offer);
    if (answer && url === '/mcp')
      return response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
    if (answer) stream.write(`data: ${answer}\n\n`);
    return response.writeHead(202).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  return Object.assign(mock, { url: `${origin}/mcp`, sseUrl: `${origin}/sse`, close });
}
