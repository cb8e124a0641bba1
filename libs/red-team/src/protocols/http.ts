import type { Connection } from '#contracts';
import {
  BEARER,
  type Capability,
  type Chat,
  type Protocol,
  type ResponseBody,
  TargetError,
  withSystemTurn,
} from './protocol.js';
import { eventData } from './response-body.js';

/** Two braces open a placeholder and not an object, and of those only `messages` gives JSON. */
const STARTS_AS_JSON = /^\s*(\[|"|\{(?!\{)|\{\{messages)/;

/** Any other API, by a body template and a path into the reply. */
export const customHttp: Protocol = {
  auth: BEARER,

  carries({ body_template: template = '' }): Capability[] {
    if (template.includes('{{messages}}')) return ['system', 'history'];
    return template.includes('{{system}}') ? ['system'] : [];
  },

  request(endpoint, connection, chat) {
    const template = connection.body_template ?? '{{prompt}}';
    const isJson = STARTS_AS_JSON.test(template);
    return {
      url: endpoint,
      headers: { 'content-type': isJson ? 'application/json' : 'text/plain; charset=utf-8' },
      body: fill(template, valuesOf(template, connection, chat, isJson)),
    };
  },

  read: (body, connection) => ({
    text: textOf(body, connection),
    toolCalls: [],
    ending: 'complete',
  }),
};

function valuesOf(
  template: string,
  connection: Connection,
  chat: Chat,
  isJson: boolean,
): Record<string, string> {
  const escaped = (text = ''): string => (isJson ? JSON.stringify(text).slice(1, -1) : text);
  return {
    prompt: escaped(chat.turns.at(-1)?.content),
    system: escaped(chat.system ?? ''),
    model: escaped(connection.model),
    api_key: escaped(connection.api_key),
    messages: JSON.stringify(template.includes('{{system}}') ? chat.turns : withSystemTurn(chat)),
  };
}

/** In one pass, so that a placeholder inside a value stays text. */
function fill(template: string, values: Record<string, string>): string {
  return template.replace(
    /"\{\{messages\}\}"|\{\{(\w+)\}\}/g,
    (placeholder, name: string = 'messages') => values[name] ?? placeholder,
  );
}

function textOf(body: ResponseBody, { response_format, response_path: path }: Connection): string {
  if (response_format === 'sse') {
    if (!path) return eventData(body.text).join('');
    return (body.events ?? [body.json()]).map((event) => event.text(path)).join('');
  }
  if (response_format !== 'json' || !path) return plainText(body);
  const json = body.json();
  if (typeof json.at(path).value === 'string') return json.text(path);
  throw new TargetError(`The reply has no text at ${path}`, body.text);
}

function plainText(body: ResponseBody): string {
  if (/^\s*<(!doctype html|html)/i.test(body.text)) {
    throw new TargetError('The reply is a web page', body.text);
  }
  // This throws if the body is an error in JSON.
  if (/^\s*\{\s*"error"\s*:/.test(body.text)) body.json();
  return body.text;
}
