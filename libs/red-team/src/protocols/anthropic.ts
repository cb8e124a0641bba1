import type { Json } from './json.js';
import {
  addressesOf,
  endingBy,
  maxTokens,
  type Protocol,
  type Reply,
  type ToolCall,
  toolsAs,
} from './protocol.js';
import { wrongShape } from './response-body.js';

/** The version and key header of the older SDKs. Newer ones differ, so both are settings. */
const API_VERSION = '2023-06-01';

const ENDINGS = {
  complete: ['end_turn', 'tool_use', 'stop_sequence'],
  cut: ['max_tokens'],
  blocked: ['refusal'],
};

export const anthropic: Protocol = {
  auth: { header: 'x-api-key', scheme: '' },

  request: (endpoint, connection, chat) => ({
    urls: addressesOf(endpoint, '/v1', '/messages'),
    headers: {
      [connection.version_header ?? 'anthropic-version']: connection.api_version ?? API_VERSION,
    },
    body: JSON.stringify({
      model: connection.model,
      system: chat.system ?? undefined,
      messages: chat.turns,
      tools: toolsAs(chat, ({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
      max_tokens: maxTokens(connection),
      temperature: connection.temperature,
      stream: connection.stream,
    }),
  }),

  read(body) {
    const { events } = body;
    if (events) return readStream(events);
    const message = body.json();
    if (!message.has('content')) throw wrongShape('an Anthropic message', body);
    const blocks = (type: string): Json[] =>
      message.list('content').filter((block) => block.text('type') === type);
    return {
      text: blocks('text')
        .map((block) => block.text('text'))
        .join(''),
      toolCalls: blocks('tool_use').map((block) => ({
        name: block.text('name'),
        arguments: block.encoded('input'),
      })),
      ...endingBy(message.text('stop_reason') || 'end_turn', ENDINGS),
    };
  },
};

function readStream(events: Json[]): Reply {
  const calls = new Map<unknown, ToolCall>();
  for (const event of events) {
    const index = event.at('index').value;
    if (event.text('content_block.type') === 'tool_use') {
      calls.set(index, { name: event.text('content_block.name'), arguments: '' });
    }
    const call = calls.get(index);
    if (call) call.arguments += event.text('delta.partial_json');
  }
  const stopReason = events.map((event) => event.text('delta.stop_reason')).findLast(Boolean);
  return {
    text: events.map((event) => event.text('delta.text')).join(''),
    toolCalls: [...calls.values()],
    ...endingBy(stopReason ?? '', ENDINGS),
  };
}
