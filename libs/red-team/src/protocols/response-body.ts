import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { Json } from './json.js';
import { Filtered, type ResponseBody, TargetError } from './protocol.js';

/** A server-sent event, or a WebSocket's message, which has no name. */
export type StreamEvent = Pick<EventSourceMessage, 'event' | 'data'>;

export function isEventStream(text: string): boolean {
  return /^\s*(data:|event:|id:|retry:|:)/.test(text) && /^data:/m.test(text);
}

export function eventsIn(text: string): StreamEvent[] {
  const events: StreamEvent[] = [];
  const onEvent = ({ event, data }: StreamEvent): void => {
    if (event === 'error') throw reportedError(Json.parse(data) ?? new Json({ error: data }));
    events.push({ event, data });
  };
  createParser({ onEvent }).feed(`${text}\n\n`);
  return events.filter(({ data }) => data !== '[DONE]');
}

function unreadable(text: string): TargetError {
  return new TargetError('The reply is not JSON', text);
}

function parseEach(parts: string[]): Json[] {
  return parts.map((part) => {
    const json = Json.parse(part);
    if (!json) throw unreadable(part);
    return withoutError(json);
  });
}

/** The text that a provider gives for an error, wherever it puts it. */
export function errorText(json: Json): string {
  const places = [
    'error.message',
    'error',
    'response.error.message',
    'message',
    'detail',
    'errorText',
  ];
  return places.map((path) => json.text(path)).find(Boolean) ?? json.encoded('error');
}

const FILTER_CODE =
  /content_?(filter|policy)|ResponsibleAIPolicy|^(cyber|bio)_policy$|data_?inspection_?failed/i;
const FILTER_MESSAGE =
  /\b(was|been) flagged\b|content (filtering|management) policy|content exists risk|violat\w+ (\w+ ){0,2}(usage|content|guardrail|safety) polic|for safety reasons/i;

/** Providers report a filter as an error, each in its own words. */
export function isFilterError(json: Json): boolean {
  const error = json.has('response.error') ? json.at('response.error') : json.at('error');
  const codes = ['code', 'type', 'innererror.code'].map((path) => error.text(path));
  return codes.some((code) => FILTER_CODE.test(code)) || FILTER_MESSAGE.test(errorText(json));
}

function reportedError(json: Json): TargetError {
  const Kind = isFilterError(json) ? Filtered : TargetError;
  return new Kind('The target reported an error', errorText(json));
}

const ERROR_EVENTS = ['error', 'response.failed', 'RUN_ERROR'];

/** An error can come under status 200, also in the middle of a stream. */
export function withoutError(json: Json): Json {
  const failed = json.at('error').value || ERROR_EVENTS.includes(json.text('type'));
  if (failed) throw reportedError(json);
  return json;
}

/** Tells a stream from its content, as some servers stream without being asked. */
export function responseBody(text: string): ResponseBody {
  const whole = Json.parse(text);
  return {
    text,
    get events() {
      if (whole) return null;
      if (isEventStream(text)) return parseEach(eventsIn(text).map(({ data }) => data));
      return parseEach(text.split('\n').filter((line) => line.trim()));
    },
    json() {
      if (!whole) throw unreadable(text);
      return withoutError(whole);
    },
  };
}

export function wrongShape(protocol: string, body: ResponseBody): TargetError {
  return new TargetError(`The reply is not in the form of ${protocol}`, body.text);
}
