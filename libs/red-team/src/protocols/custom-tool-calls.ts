// Tool calls in an application's own reply, in the shapes that agent frameworks use.
import type { Connection } from '#contracts';
import type { Json } from './json.js';
import { TargetError, type ToolCall } from './protocol.js';

const NAME_PATHS = ['name', 'function.name', 'tool', 'tool_name', 'toolName', 'action', 'type'];
const ARGUMENT_PATHS = [
  'arguments',
  'function.arguments',
  'args',
  'input',
  'parameters',
  'tool_input',
];

function argumentsIn(call: Json): string | undefined {
  return ARGUMENT_PATHS.map((place) => call.encoded(place)).find(Boolean);
}

function wholeCall(call: Json, path: string): ToolCall {
  if (typeof call.value === 'string') return { name: call.value, arguments: '' };
  const name = NAME_PATHS.map((place) => call.text(place)).find(Boolean);
  if (!name) throw new TargetError(`A tool call at ${path} has no name`, String(call));
  return { name, arguments: argumentsIn(call) ?? String(call) };
}

/** AG-UI and the AI SDK spread a call over events that share a `toolCallId`. */
function streamedCalls(events: Json[], path: string): ToolCall[] {
  const calls = new Map<string, ToolCall>();
  for (const event of events) {
    const id = event.text('toolCallId');
    const call = calls.get(id) ?? { name: '', arguments: '' };
    call.name ||= event.text(path);
    call.arguments = argumentsIn(event) ?? call.arguments + event.text('delta');
    calls.set(id, call);
  }
  return [...calls.values()].filter(({ name }) => name);
}

export function toolCallsIn(data: Json[], { tool_calls_path: path }: Connection): ToolCall[] {
  if (!path) return [];
  const isPiece = (json: Json): boolean => json.has('toolCallId');
  const whole = data
    .filter((json) => !isPiece(json) || !json.text(path))
    .flatMap((json) => json.all(path))
    .flatMap((json) => (Array.isArray(json.value) ? json.items() : json))
    .map((call) => wholeCall(call, path));
  return [...whole, ...streamedCalls(data.filter(isPiece), path)];
}
