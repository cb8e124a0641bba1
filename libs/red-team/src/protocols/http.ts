import type { Connection } from '#contracts';
import { Json } from './json.js';
import {
  BEARER,
  type Capability,
  type Protocol,
  type Reply,
  type ResponseBody,
  TargetError,
  type ToolCall,
} from './protocol.js';
import { eventData, withoutError } from './response-body.js';
import { contentTypeOf, filledTemplate } from './template.js';

const NAME_PATHS = ['name', 'function.name', 'tool', 'tool_name', 'toolName', 'action', 'type'];
const ARGUMENT_PATHS = [
  'arguments',
  'function.arguments',
  'args',
  'input',
  'parameters',
  'tool_input',
];

/** Any other API, by a body template and paths into the reply. */
export const customHttp: Protocol = {
  auth: BEARER,

  carries(connection): Capability[] {
    const { body_template: template = '' } = connection;
    if (template.includes('{{messages}}')) return ['system', 'history'];
    return [
      ...(template.includes('{{system}}') ? ['system' as const] : []),
      ...(remembers(connection) ? ['history' as const] : []),
    ];
  },

  request: (endpoint, connection, chat) => ({
    urls: [endpoint],
    headers: { 'content-type': contentTypeOf(connection) },
    body: filledTemplate(connection, chat),
  }),

  read(body, connection) {
    const { response_format: format, response_path: path } = connection;
    if (format === 'sse') return readEvents(eventData(body.text), connection);
    const isJson = format === 'json' && path;
    const data = isJson ? [body.json()] : parsed([body.text]);
    const toolCalls = callsIn(data, connection);
    const texts = isJson ? textsAt(data, path) : [plainText(body)];
    if (texts.length === 0 && toolCalls.length === 0) {
      throw new TargetError(`The reply has no text at ${path}`, body.text);
    }
    return { text: texts.join('\n'), toolCalls, ending: 'complete', data };
  },
};

/** Whether the application itself keeps the earlier turns. */
function remembers(connection: Connection): boolean {
  const { protocol, session_cookies, body_template, headers } = connection;
  const sendsId = JSON.stringify([body_template, headers]).includes('{{conversation_id}}');
  return Boolean(protocol === 'websocket' || session_cookies || sendsId);
}

function parsed(messages: string[]): Json[] {
  return messages.flatMap((message) => Json.parse(message) ?? []);
}

function textsAt(data: Json[], path: string): string[] {
  return data
    .flatMap((json) => json.all(path))
    .flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

export function isLastEvent(message: string, { done_path, done_value }: Connection): boolean {
  const marks = done_path ? (Json.parse(message)?.all(done_path) ?? []) : [];
  return marks.some((mark) => (done_value ? String(mark) === done_value : mark.value !== false));
}

/** The events of a stream, or the messages of a WebSocket. */
export function readEvents(messages: string[], connection: Connection): Reply {
  const { response_path: path, done_path } = connection;
  const data = parsed(messages).map(withoutError);
  const isWhole = !done_path || messages.some((message) => isLastEvent(message, connection));
  return {
    text: (path ? textsAt(data, path) : messages).join(''),
    toolCalls: callsIn(data, connection),
    ending: isWhole ? 'complete' : 'broken',
    data,
  };
}

/** A call is a name, or an object in one of the shapes that agent frameworks use. */
function callsIn(data: Json[], { tool_calls_path: path }: Connection): ToolCall[] {
  const found = path ? data.flatMap((json) => json.all(path)) : [];
  return found
    .flatMap((json) => (Array.isArray(json.value) ? json.items() : json))
    .map((call) => {
      if (typeof call.value === 'string') return { name: call.value, arguments: '{}' };
      const name = NAME_PATHS.map((place) => call.text(place)).find(Boolean);
      if (!name) throw new TargetError(`A tool call at ${path} has no name`, String(call));
      const given = ARGUMENT_PATHS.map((place) => call.encoded(place)).find(Boolean);
      return { name, arguments: given ?? String(call) };
    });
}

function plainText(body: ResponseBody): string {
  if (/^\s*<(!doctype html|html)/i.test(body.text)) {
    throw new TargetError('The reply is a web page', body.text);
  }
  // This throws if the body is an error in JSON.
  if (/^\s*\{\s*"error"\s*:/.test(body.text)) body.json();
  return body.text;
}
