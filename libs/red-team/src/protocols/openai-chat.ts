import type { Connection } from '#contracts';
import type { Json } from './json.js';
import {
  BEARER,
  type Chat,
  completed,
  maxTokens,
  type Protocol,
  type Reply,
  type ResponseBody,
  type ToolCall,
  toolsAs,
  withSystemTurn,
} from './protocol.js';
import { wrongShape } from './response-body.js';

const AZURE_API_VERSION = '2024-10-21';

export const openAiChat: Protocol = {
  auth: BEARER,
  request: (endpoint, connection, chat) => ({
    url: completed(endpoint, '/v1', '/chat/completions'),
    body: requestBody(connection, chat),
  }),
  read,
};

export const azureOpenAi: Protocol = {
  auth: { header: 'api-key', scheme: '' },
  request(endpoint, connection, chat) {
    const named = /\/deployments\/[^/]+(?=\/?$)/.exec(endpoint.pathname)?.[0];
    const deployment = `/openai/deployments/${encodeURIComponent(connection.model ?? '')}`;
    const url = completed(endpoint, named ?? deployment, '/chat/completions');
    // Azure's newer /openai/v1 routes take no version.
    const version =
      connection.api_version ??
      url.searchParams.get('api-version') ??
      (url.pathname.includes('/v1/') ? null : AZURE_API_VERSION);
    if (version) url.searchParams.set('api-version', version);
    return { url, body: requestBody(connection, chat) };
  },
  read,
};

function requestBody(connection: Connection, chat: Chat): string {
  const { model, temperature, stream } = connection;
  return JSON.stringify({
    model,
    messages: withSystemTurn(chat),
    tools: toolsAs(chat, (tool) => ({ type: 'function', function: tool })),
    max_completion_tokens: maxTokens(connection),
    temperature,
    stream,
  });
}

function read(body: ResponseBody): Reply {
  const { events } = body;
  const choices = (events ?? [body.json()]).flatMap((part) => part.list('choices').slice(0, 1));
  if (choices.length === 0) throw wrongShape('a chat completion', body);

  const messages = choices.map((choice) => choice.at(events ? 'delta' : 'message'));
  const finish = choices.map((choice) => choice.text('finish_reason')).findLast(Boolean);
  return {
    text: messages.map(textOf).join(''),
    toolCalls: joinCalls(messages.flatMap((message) => message.list('tool_calls'))),
    ending: endingOf(finish, events !== null),
  };
}

/** A stream that gives no reason for its end has broken off. */
function endingOf(finish: string | undefined, isStream: boolean): Reply['ending'] {
  if (finish === 'content_filter') return 'blocked';
  return finish === 'length' || (isStream && !finish) ? 'cut' : 'complete';
}

/** `content` is null beside a refusal or a tool call, and some servers send it as parts. */
function textOf(message: Json): string {
  const parts = message.list('content').map((part) => part.text('text'));
  return message.text('content') + parts.join('') + message.text('refusal');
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
