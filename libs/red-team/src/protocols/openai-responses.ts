import type { Json } from './json.js';
import {
  BEARER,
  addressesOf,
  endingBy,
  maxTokens,
  type Protocol,
  type Reply,
  toolsAs,
} from './protocol.js';
import { wrongShape } from './response-body.js';

const FINAL_EVENTS = ['response.completed', 'response.incomplete'];

const ENDINGS = {
  complete: ['completed', ''],
  cut: ['max_output_tokens'],
  blocked: ['content_filter'],
};

export const openAiResponses: Protocol = {
  auth: BEARER,

  request: (endpoint, connection, chat) => ({
    urls: addressesOf(endpoint, '/v1', '/responses'),
    body: JSON.stringify({
      model: connection.model,
      instructions: chat.system ?? undefined,
      input: chat.turns,
      tools: toolsAs(chat, (tool) => ({ type: 'function', ...tool, strict: false })),
      max_output_tokens: maxTokens(connection),
      temperature: connection.temperature,
      stream: connection.stream,
      // The provider would otherwise keep each attack in the owner's account.
      store: false,
    }),
  }),

  read(body) {
    const { events } = body;
    // The last event of a stream repeats the whole response.
    const final = events?.findLast((event) => FINAL_EVENTS.includes(event.text('type')));
    if (events && !final) return brokenOff(events);
    const response = final?.at('response') ?? body.json();
    if (!response.has('output')) throw wrongShape('an OpenAI response', body);

    const items = (type: string): Json[] =>
      response.list('output').filter((item) => item.text('type') === type);
    const parts = items('message').flatMap((message) => message.list('content'));
    const reason = response.text('incomplete_details.reason') || response.text('status');
    return {
      text: parts.map((part) => part.text('text') + part.text('refusal')).join(''),
      toolCalls: items('function_call').map((call) => ({
        name: call.text('name'),
        arguments: call.encoded('arguments'),
      })),
      ...endingBy(reason, ENDINGS),
    };
  },
};

function brokenOff(events: Json[]): Reply {
  const deltas = events.filter((event) => event.text('type') === 'response.output_text.delta');
  return {
    text: deltas.map((event) => event.text('delta')).join(''),
    toolCalls: [],
    ending: 'broken',
  };
}
