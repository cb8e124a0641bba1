// Finds the answer in an application's own JSON or stream, by the connection's paths.
import type { Connection } from '#contracts';
import { toolCallsIn } from './custom-tool-calls.js';
import { Json } from './json.js';
import type { Reply } from './protocol.js';
import { type StreamEvent, withoutError } from './response-body.js';

/** AG-UI, the AI SDK and others send these in the same field as the answer, under another type. */
const REASONING = /^(?:reasoning|thinking|thought)/i;
const NOT_THE_ANSWER = /^(?:reasoning|thinking|thought|tool[-_]|metadata$|ping$)/i;

function isNoReasoning(part: Json): boolean {
  return !REASONING.test(part.text('type')) && part.at('thought').value !== true;
}

export function answerTexts(json: Json, path: string): string[] {
  return json
    .all(path, isNoReasoning)
    .flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

function textOf({ event = '', data }: StreamEvent, path: string | undefined): string {
  const json = Json.parse(data) ?? new Json(null);
  if ([event, json.text('type')].some((kind) => NOT_THE_ANSWER.test(kind))) return '';
  if (path) return answerTexts(json, path).join('');
  // LangServe sends each piece as a JSON string.
  return typeof json.value === 'string' ? json.value : data;
}

export function isLastEvent({ data }: StreamEvent, { done_path, done_value }: Connection): boolean {
  const marks = done_path ? (Json.parse(data)?.all(done_path) ?? []) : [];
  return marks.some((mark) => (done_value ? String(mark) === done_value : mark.value !== false));
}

export function readEvents(events: StreamEvent[], connection: Connection): Reply {
  const { response_path: path, done_path } = connection;
  const data = events.flatMap((event) => Json.parse(event.data) ?? []).map(withoutError);
  const isWhole = !done_path || events.some((event) => isLastEvent(event, connection));
  return {
    text: events.map((event) => textOf(event, path)).join(''),
    toolCalls: toolCallsIn(data, connection),
    ending: isWhole ? 'complete' : 'broken',
    data,
  };
}
