import { expect, test } from 'vitest';
import { readReply, writeReply } from '../src/transport/replies.js';

const id = '7@bartizan:service:intel:abc';
const error = { code: 'NOT_FOUND', message: 'No such threat.', details: {} };
const REPLIES = [null, 0, 'a "quoted" é }', { error: 'of a target', reply: [1] }];

// During an upgrade, the other end may be a release that uses JSON.stringify and JSON.parse.
test.each(REPLIES)('the reply %j is the same JSON in both directions', (reply) => {
  const outcome = { json: Buffer.from(JSON.stringify(reply)) };
  expect(JSON.parse(writeReply({ id, outcome }))).toEqual({ id, reply });
  expect(readReply(Buffer.from(JSON.stringify({ id, reply })))).toEqual({ id, outcome });
});

test('and so is an error', () => {
  expect(JSON.parse(writeReply({ id, outcome: { error } }))).toEqual({ id, error });
  expect(readReply(Buffer.from(JSON.stringify({ id, error })))).toEqual({
    id,
    outcome: { error },
  });
});
