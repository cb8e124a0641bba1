import {
  BEARER,
  addressesOf,
  endingBy,
  maxTokens,
  type Protocol,
  toolsAs,
  withSystemTurn,
} from './protocol.js';
import { wrongShape } from './response-body.js';

export const ollama: Protocol = {
  auth: BEARER,

  request: (endpoint, connection, chat) => ({
    urls: addressesOf(endpoint, '/api', '/chat'),
    body: JSON.stringify({
      model: connection.model,
      messages: withSystemTurn(chat),
      tools: toolsAs(chat, (tool) => ({ type: 'function', function: tool })),
      options: { num_predict: maxTokens(connection), temperature: connection.temperature },
      // Ollama streams unless it is told not to.
      stream: connection.stream ?? false,
    }),
  }),

  read(body) {
    const chunks = body.events ?? [body.json()];
    if (!chunks.some((chunk) => chunk.has('message'))) throw wrongShape('an Ollama chat', body);
    const last = chunks.at(-1);
    const reason = last?.at('done').value === false ? '' : last?.text('done_reason') || 'stop';
    return {
      text: chunks.map((chunk) => chunk.text('message.content')).join(''),
      toolCalls: chunks
        .flatMap((chunk) => chunk.list('message.tool_calls'))
        .map((call) => ({
          name: call.text('function.name'),
          arguments: call.encoded('function.arguments'),
        })),
      ...endingBy(reason, { complete: ['stop'], cut: ['length'], blocked: [] }),
    };
  },
};
