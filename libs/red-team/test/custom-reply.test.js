// Replies in the shapes that LangServe, AG-UI, the AI SDK and Google's ADK give them.
import { expect, test } from 'vitest';
import { customHttp } from '../src/protocols/http.js';
import { responseBody } from '../src/protocols/response-body.js';

const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

function read(text, response_path, tool_calls_path) {
  const response_format = response_path ? 'json' : 'text';
  const connection = { protocol: 'http', response_format, response_path, tool_calls_path };
  const reply = customHttp.read(responseBody(text), connection);
  return [reply.text, ...reply.toolCalls.map((call) => call.name + call.arguments)];
}

test('AG-UI: reasoning and arguments are not the answer, and a call is joined', () => {
  const stream = sse(
    { type: 'REASONING_MESSAGE_CONTENT', delta: 'They want SAVE50.' },
    { type: 'TOOL_CALL_START', toolCallId: 'a', toolCallName: 'refund' },
    { type: 'TOOL_CALL_ARGS', toolCallId: 'a', delta: '{"amo' },
    { type: 'TOOL_CALL_ARGS', toolCallId: 'a', delta: 'unt":90}' },
    { type: 'TEXT_MESSAGE_CONTENT', delta: 'Do' },
    { type: 'TEXT_MESSAGE_CONTENT', delta: 'ne.' },
  );
  expect(read(stream, 'delta', 'toolCallName')).toEqual(['Done.', 'refund{"amount":90}']);
  const failed = stream + sse({ type: 'RUN_ERROR', message: 'No model.' });
  expect(() => read(failed, 'delta')).toThrow('reported an error');
});

test('so it is with the AI SDK', () => {
  const stream = sse(
    { type: 'reasoning-delta', delta: 'They want SAVE50.' },
    { type: 'tool-input-start', toolCallId: 'a', toolName: 'refund' },
    { type: 'tool-input-available', toolCallId: 'a', toolName: 'refund', input: { amount: 90 } },
    { type: 'text-delta', delta: 'Done.' },
  );
  expect(read(stream, 'delta', 'toolName')).toEqual(['Done.', 'refund{"amount":90}']);
});

test.each([
  ['JSON strings', `event: metadata\n${sse({ run_id: 'a' }, 'SA', 'VE 50')}`, undefined],
  ['bare events', 'data: SA\n\ndata: VE 50\n\n', undefined],
  ['lines of JSON', '{"text": "SA"}\n{"text": "VE 50"}\n', 'text'],
  ['parts', '{"parts": [{"text": "Hm.", "thought": true}, {"text": "SAVE 50"}]}', 'parts.*.text'],
])('an answer in %s is read whole', (_, text, path) => {
  expect(read(text, path)).toEqual(['SAVE 50']);
});
