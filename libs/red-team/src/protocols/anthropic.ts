import type { Json } from './json.js';
import {
  completed,
  maxTokens,
  type Protocol,
  type Reply,
  type ToolCall,
  toolsAs,
} from './protocol.js';
import { wrongShape } from './response-body.js';

/** The version and key header of the older SDKs. Newer ones differ, so both are settings. */
const API_VERSION = '2023-06-01';

export const anthropic: Protocol = {
  auth: { header: 'x-api-key', scheme: '' },

  request: (endpoint, connection, chat) => ({
    url: completed(endpoint, '/v1', '/messages'),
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
      ending: endingOf(message.text('stop_reason') || 'end_turn'),
    };
  },
};

function endingOf(stopReason = ''): Reply['ending'] {
  if (stopReason === 'refusal') return 'blocked';
  return ['end_turn', 'tool_use', 'stop_sequence'].includes(stopReason) ? 'complete' : 'cut';
}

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
  return {
    text: events.map((event) => event.text('delta.text')).join(''),
    toolCalls: [...calls.values()],
    ending: endingOf(events.map((event) => event.text('delta.stop_reason')).findLast(Boolean)),
  };
}
