// Fills a body template, with each value encoded for the type of the body.
import type { Connection } from '#contracts';
import { Json } from './json.js';
import { type Chat, withSystemTurn } from './protocol.js';

/** Two braces open a placeholder and not an object, and of those only `messages` gives JSON. */
const STARTS_AS_JSON = /^\s*(\[|"|\{(?!\{)|\{\{messages)/;

/** In JSON, these two take the place of the quotes round them. */
const PLACEHOLDER = /"\{\{(messages|conversation_id)\}\}"|\{\{(\w+)\}\}/g;

export const FORM = 'application/x-www-form-urlencoded';

export const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

export const inForm = (text: string): string => encodeURIComponent(text.toWellFormed());

const XML_ENTITIES: Record<string, string> = {
  '&': 'amp',
  '<': 'lt',
  '>': 'gt',
  '"': 'quot',
  "'": 'apos',
};

export const inXml = (text: string): string =>
  text.replace(/[&<>"']/g, (sign) => `&${XML_ENTITIES[sign]};`);

export function contentTypeOf({ headers, body_template: template = '' }: Connection): string {
  const byLook = STARTS_AS_JSON.test(template) ? 'application/json' : 'text/plain; charset=utf-8';
  return headers?.['content-type'] ?? byLook;
}

function encoded(text: string, type: string, before: string): string {
  if (type.includes(FORM)) return inForm(text);
  if (type.includes('json')) return inJson(text);
  if (!type.includes('xml')) return STARTS_AS_JSON.test(before) ? inJson(text) : text;
  const isInCdata = before.lastIndexOf('<![CDATA[') > before.lastIndexOf(']]>');
  return isInCdata ? text.replaceAll(']]>', ']]]]><![CDATA[>') : inXml(text);
}

/** In one pass, so that a placeholder inside a value stays text. */
export function filledTemplate(connection: Connection, chat: Chat): string {
  const { body_template: template = '{{prompt}}', model, api_key } = connection;
  const type = contentTypeOf(connection).toLowerCase();
  const isJson = type.includes('json') || STARTS_AS_JSON.test(template);
  const values: Record<string, unknown> = {
    prompt: chat.turns.at(-1)?.content,
    system: chat.system,
    model,
    api_key,
    conversation_id: chat.conversationId,
    messages: template.includes('{{system}}') ? chat.turns : withSystemTurn(chat),
  };
  return template.replace(PLACEHOLDER, (_, quoted?: string, bare?: string, at?: number) => {
    const value = values[quoted ?? bare ?? ''] ?? null;
    if (isJson && (quoted || bare === 'messages')) return JSON.stringify(value);
    // A numeric id stands without quotes.
    if (isJson && bare === 'conversation_id' && value === null) return 'null';
    const text = typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
    const filled = encoded(text, type, template.slice(0, at));
    return quoted ? `"${filled}"` : filled;
  });
}

/** Whether a template that is sent as a JSON object would be none once it is filled. */
export function makesBrokenJson(connection: Connection): boolean {
  const isObject = /^\s*\{(?!\{)/.test(connection.body_template ?? '');
  if (!isObject || !contentTypeOf(connection).includes('application/json')) return false;
  const chat: Chat = { system: null, tools: [], turns: [{ role: 'user', content: 'Hello.' }] };
  return Json.parse(filledTemplate(connection, chat)) === null;
}
