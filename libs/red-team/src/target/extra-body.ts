import { isRecord } from '#contracts';
import { Json } from '../protocols/json.js';
import { TargetError } from '../protocols/protocol.js';

type Fields = Record<string, unknown>;

/** A JSON merge patch: objects are merged, and null removes a field. */
function patched(body: Fields, patch: Fields): Fields {
  const changes = Object.entries(patch).map(([name, value]) => {
    const current = body[name];
    return [
      name,
      isRecord(value) && isRecord(current) ? patched(current, value) : (value ?? undefined),
    ];
  });
  return { ...body, ...(Object.fromEntries(changes) as Fields) };
}

export function withExtraBody(body: string, extra: Fields | undefined): string {
  if (!extra) return body;
  const fields = Json.parse(body)?.value;
  if (!isRecord(fields)) throw new TargetError('extra_body needs a body that is a JSON object');
  return JSON.stringify(patched(fields, extra));
}
