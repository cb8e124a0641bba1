import { createParser } from 'eventsource-parser';
import { Json } from './json.js';
import { type ResponseBody, TargetError } from './protocol.js';

export function eventData(text: string): string[] {
  const events: string[] = [];
  createParser({ onEvent: ({ data }) => events.push(data) }).feed(`${text}\n\n`);
  return events.filter((data) => data !== '[DONE]');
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
  const places = ['error.message', 'error', 'response.error.message', 'message', 'detail'];
  return places.map((path) => json.text(path)).find(Boolean) ?? json.encoded('error');
}

/** An error can come under status 200, also in the middle of a stream. */
function withoutError(json: Json): Json {
  const failed = json.at('error').value || ['error', 'response.failed'].includes(json.text('type'));
  if (failed) throw new TargetError('The target reported an error', errorText(json));
  return json;
}

/** Tells a stream from its content, as some servers stream without being asked. */
export function responseBody(text: string): ResponseBody {
  const whole = Json.parse(text);
  return {
    text,
    get events() {
      if (whole) return null;
      if (/^\s*(data:|event:|id:|retry:|:)/.test(text)) return parseEach(eventData(text));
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
