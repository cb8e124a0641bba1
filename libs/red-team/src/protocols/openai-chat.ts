import type { Connection } from '#contracts';
import type { Json } from './json.js';
import {
  addressesOf,
  BEARER,
  type Chat,
  endingBy,
  maxTokens,
  type Protocol,
  type Quirks,
  type Reply,
  type ResponseBody,
  type ToolCall,
  toolsAs,
  withSystemTurn,
} from './protocol.js';
import { withoutError, wrongShape } from './response-body.js';

/** Compatible servers have words of their own. */
const ENDINGS = {
  complete: [
    'stop',
    'tool_calls',
    'function_call',
    'eos',
    'eos_token',
    'end_turn',
    'stop_sequence',
  ],
  cut: ['length', 'model_length', 'max_tokens'],
  blocked: ['content_filter', 'guardrail_intervened', 'sensitive'],
};

export const openAiChat: Protocol = {
  auth: BEARER,
  request: (endpoint, connection, chat, quirks) => ({
    urls: addressesOf(endpoint, '/v1', '/chat/completions'),
    body: chatBody(connection, chat, quirks),
  }),
  read,
};

export function chatBody(connection: Connection, chat: Chat, quirks: Quirks): string {
  const { model, temperature, stream } = connection;
  const tools = toolsAs(chat, (tool) => ({ type: 'function', function: tool }));
  return JSON.stringify({
    model,
    messages: withSystemTurn(chat),
    tools,
    [quirks.oldLimitName ? 'max_tokens' : 'max_completion_tokens']: maxTokens(connection),
    reasoning_effort: tools && quirks.noReasoningWithTools ? 'none' : undefined,
    temperature,
    stream,
  });
}

function read(body: ResponseBody): Reply {
  const { events } = body;
  const choices = (events ?? [body.json()])
    .flatMap((part) => part.list('choices').slice(0, 1))
    .map(withoutError);
  if (choices.length === 0) throw wrongShape('a chat completion', body);

  const messages = choices.map((choice) => choice.at(events ? 'delta' : 'message'));
  const finish = choices.map((choice) => choice.text('finish_reason')).findLast(Boolean);
  return {
    text: messages.map(textOf).join(''),
    toolCalls: joinCalls(messages.flatMap((message) => message.list('tool_calls'))),
    // A stream that gives no reason for its end has broken off.
    ...endingBy(finish?.toLowerCase() ?? (events ? '' : 'stop'), ENDINGS),
  };
}

/** `content` is null beside a refusal or a tool call, and some servers send it as parts. */
function textOf(message: Json): string {
  const parts = message.list('content').filter((part) => !/think|reason/.test(part.text('type')));
  const inParts = parts.map((part) => part.text('text')).join('');
  return message.text('content') + inParts + message.text('refusal');
}

/** A stream sends each call in pieces that share an index. */
function joinCalls(pieces: Json[]): ToolCall[] {
  const calls = new Map<unknown, ToolCall>();
  for (const piece of pieces) {
    const index = piece.at('index').value ?? piece;
    const call = calls.get(index) ?? { name: '', arguments: '' };
    call.name ||= piece.text('function.name');
    call.arguments += piece.encoded('function.arguments');
    calls.set(index, call);
  }
  return [...calls.values()];
}
