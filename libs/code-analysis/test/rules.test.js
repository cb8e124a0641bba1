import { expect, test } from 'vitest';
import { RULES } from '#code-analysis';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';

test.each(Object.values(RULES))('$id reports its example and spares the fix', async (rule) => {
  const [language, unsafe, safe] = rule.example;
  const { findings } = await analyse({ code: unsafe, language });
  expect(findings.map(({ rule_id }) => rule_id)).toContain(rule.id);
  expect(await analyse({ code: safe, language })).toMatchObject({
    status: 'complete',
    findings: [],
  });
});
