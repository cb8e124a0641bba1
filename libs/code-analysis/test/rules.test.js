import { afterAll, expect, test } from 'vitest';
import { RULES, ScanPool } from '#code-analysis';

const pool = new ScanPool({ threads: 1, timeoutMs: 60_000 });
afterAll(() => pool.close());

async function scan(kind, code) {
  if (typeof kind === 'string') return pool.scan({ code, language: kind });
  return (await pool.scanFiles([{ ...kind, code }]))[0];
}

test.each(Object.values(RULES))('$id reports its example and spares the fix', async (rule) => {
  const [kind, unsafe, safe] = rule.example;
  const { findings } = await scan(kind, unsafe);
  expect(findings.map(({ rule_id }) => rule_id)).toContain(rule.id);
  expect(await scan(kind, safe)).toMatchObject({ status: 'complete', findings: [] });
});
