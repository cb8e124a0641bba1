import type { Connection } from '#contracts';
import { answerTexts, readEvents } from './custom-reply.js';
import { toolCallsIn } from './custom-tool-calls.js';
import { Json } from './json.js';
import {
  BEARER,
  type Capability,
  type Protocol,
  type ResponseBody,
  TargetError,
} from './protocol.js';
import { eventsIn, isEventStream } from './response-body.js';
import { contentTypeOf, filledTemplate } from './template.js';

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
    const { text } = body;
    // Read as plain text, a stream's framing would split the words that a policy looks for.
    if (format === 'sse' || isEventStream(text)) return readEvents(eventsIn(text), connection);
    const whole = Json.parse(text);
    const isJson = format === 'json' && path;
    if (isJson && !whole && text.startsWith('{')) {
      return readEvents(
        body.events?.map(({ value }) => ({ data: JSON.stringify(value) })) ?? [],
        connection,
      );
    }
    const data = isJson ? [body.json()] : whole ? [whole] : [];
    const toolCalls = toolCallsIn(data, connection);
    const texts = isJson ? answerTexts(body.json(), path) : [plainText(body)];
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

function plainText(body: ResponseBody): string {
  if (/^\s*<(!doctype html|html)/i.test(body.text)) {
    throw new TargetError('The reply is a web page', body.text);
  }
  // This throws if the body is an error in JSON.
  if (/^\s*\{\s*"error"\s*:/.test(body.text)) body.json();
  return body.text;
}
