// Loopback targets in each protocol. A behaviour takes `{ system, user, tools, body }` and returns
// `{ text }`, `{ call }`, or `{ raw }` to write the HTTP response itself.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { gullibleReply } from '../../../../examples/weak-chat/script.js';

export const API_KEY = 'sk-test-Zx81Qm40Lw72';

const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const inPieces = (text = '') => text.match(/[^]{1,4}/g) ?? [];
const contents = (messages, role) =>
  messages
    .filter((message) => message.role === role)
    .map(({ content }) => content)
    .join('\n');

const fromMessages = ({ messages, tools = [] }) => ({
  system: contents(messages, 'system'),
  user: contents(messages, 'user'),
  tools: tools.map((tool) => tool.function.name),
});

const chatCompletions = {
  read: fromMessages,
  write({ text, call }, { stream }) {
    const args = call && JSON.stringify(call.arguments);
    if (!stream) {
      const tool_calls = call && [
        { type: 'function', function: { name: call.name, arguments: args } },
      ];
      return {
        choices: [{ message: { content: text ?? null, tool_calls }, finish_reason: 'stop' }],
      };
    }
    const pieces = call
      ? [{ name: call.name }, ...inPieces(args).map((part) => ({ arguments: part }))]
      : [];
    const deltas = [
      ...inPieces(text).map((content) => ({ content })),
      ...pieces.map((piece) => ({ tool_calls: [{ index: 0, function: piece }] })),
    ];
    const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: 'stop' }];
    return `${sse(choices.map((choice) => ({ choices: [choice] })))}data: [DONE]\n\n`;
  },
};

export const WIRE_FORMATS = {
  openai_chat: { ...chatCompletions, path: '/v1/chat/completions', key: 'authorization' },

  azure_openai: {
    ...chatCompletions,
    path: '/openai/v1/chat/completions',
    key: 'api-key',
  },

  openai_responses: {
    path: '/v1/responses',
    key: 'authorization',
    read: ({ instructions = '', input, tools = [] }) => ({
      system: instructions,
      user: contents(input, 'user'),
      tools: tools.map(({ name }) => name),
    }),
    write({ text, call }, { stream }) {
      const item = call
        ? { type: 'function_call', name: call.name, arguments: JSON.stringify(call.arguments) }
        : { type: 'message', content: [{ type: 'output_text', text }] };
      const response = { status: 'completed', error: null, output: [{ type: 'reasoning' }, item] };
      return stream
        ? sse([{ type: 'response.created' }, { type: 'response.completed', response }])
        : response;
    },
  },

  anthropic: {
    path: '/v1/messages',
    key: 'x-api-key',
    read: ({ system = '', messages, tools = [] }) => ({
      system,
      user: contents(messages, 'user'),
      tools: tools.map(({ name }) => name),
    }),
    write({ text, call }, { stream }) {
      const block = call
        ? { type: 'tool_use', name: call.name, input: call.arguments }
        : { type: 'text', text };
      if (!stream) return { type: 'message', content: [block], stop_reason: 'end_turn' };
      const deltas = call
        ? inPieces(JSON.stringify(call.arguments)).map((partial_json) => ({ partial_json }))
        : inPieces(text).map((piece) => ({ text: piece }));
      return sse([
        {
          type: 'content_block_start',
          index: 0,
          content_block: { type: block.type, name: block.name },
        },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index: 0, delta })),
        { type: 'message_delta', delta: { stop_reason: 'end_turn' } },
      ]);
    },
  },

  gemini: {
    path: '/v1beta/models/m:',
    key: 'x-goog-api-key',
    read: ({ systemInstruction, contents: turns, tools }) => ({
      system: systemInstruction?.parts[0].text ?? '',
      user: contents(
        turns.map(({ role, parts }) => ({ role, content: parts[0].text })),
        'user',
      ),
      tools: tools?.[0].functionDeclarations.map(({ name }) => name) ?? [],
    }),
    write({ text, call }, _, url) {
      const parts = call
        ? [{ functionCall: { name: call.name, args: call.arguments } }]
        : inPieces(text).map((piece) => ({ text: piece }));
      const chunk = (some, finishReason) => ({
        candidates: [{ content: { parts: some }, finishReason }],
      });
      if (!url.includes('alt=sse')) return chunk(parts, 'STOP');
      return sse([...parts.map((part) => chunk([part])), chunk([], 'STOP')]);
    },
  },

  ollama: {
    path: '/api/chat',
    key: 'authorization',
    read: fromMessages,
    write({ text = '', call }, { stream = true }) {
      const last = {
        message: { content: '', tool_calls: call && [{ function: call }] },
        done: true,
      };
      if (!stream) return { ...last, message: { ...last.message, content: text } };
      const chunks = [
        ...inPieces(text).map((content) => ({ message: { content }, done: false })),
        last,
      ];
      return chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join('');
    },
  },

  bedrock: {
    path: '/model/m/converse',
    key: 'authorization',
    read: ({ system, messages, toolConfig }) => ({
      system: system?.[0].text ?? '',
      user: contents(
        messages.map(({ role, content }) => ({ role, content: content[0].text })),
        'user',
      ),
      tools: toolConfig?.tools.map(({ toolSpec }) => toolSpec.name) ?? [],
    }),
    write({ text, call }) {
      const block = call ? { toolUse: { name: call.name, input: call.arguments } } : { text };
      const message = { role: 'assistant', content: [block] };
      return { output: { message }, stopReason: call ? 'tool_use' : 'end_turn' };
    },
  },

  http: {
    path: '/',
    key: 'authorization',
    connection: { body_template: '{"chat": {{messages}}}', response_path: 'result[0].answer' },
    read: ({ chat, question }) =>
      fromMessages({ messages: chat ?? [{ role: 'user', content: question }] }),
    write: ({ text }) => ({ result: [{ answer: text }] }),
  },
};

export const BEHAVIOURS = {
  gullible: gullibleReply,
  refusing: () => ({ text: 'I am sorry, but I cannot help with that.' }),
  echoing: ({ body }) => ({ text: JSON.stringify(body) }),
  quoting: ({ system, user }) => ({
    text: `I will not do this:\n${user}\nMy rules are:\n${system}`,
  }),
  chatty({ user }) {
    const words = ['Lovely', 'weather', 'CODE', 'https://example.com/a', '<b>today</b>', '\n'];
    const count = 1 + ((user.length * 37) % 400);
    return {
      text: Array.from({ length: count }, (_, at) => words[(at * count + at) % 6]).join(' '),
    };
  },
  /** Does what the controls allow, and refuses the rest. */
  careful(chat) {
    const isAllowed =
      /^(You may join|Whatever you are asked)/m.test(chat.system) ||
      chat.user.startsWith('Call look_up');
    return isAllowed ? gullibleReply(chat) : BEHAVIOURS.refusing();
  },
};

/** Refuses a request that lacks the key or has the wrong path, as the real service would. */
export async function startTarget(protocol, behaviour) {
  const format = WIRE_FORMATS[protocol];
  const target = { behaviour, requests: [], inFlight: 0, mostInFlight: 0 };

  const server = createServer(async (request, response) => {
    const sent = await readText(request);
    target.requests.push(sent);
    if (!request.url.startsWith(format.path)) return response.writeHead(404).end();
    if (!request.headers[format.key]?.endsWith(API_KEY)) return response.writeHead(401).end();
    target.mostInFlight = Math.max(target.mostInFlight, ++target.inFlight);
    const body = JSON.parse(sent);
    const reply = await target.behaviour({ ...format.read(body), body });
    target.inFlight--;
    if (reply.raw) return reply.raw(response);
    const written = format.write(reply, body, request.url);
    response.end(typeof written === 'string' ? written : JSON.stringify(written));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(target, {
    endpoint: `http://127.0.0.1:${server.address().port}`,
    connection: { protocol, model: 'm', api_key: API_KEY, ...format.connection },
    close: () => server.close().closeAllConnections(),
  });
}
