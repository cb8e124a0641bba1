import { expect, test } from 'vitest';
import { GRAVE, MILD, project, repository } from './scan-project.js';

test('excludes hold from the folder of bartizan.yaml, wherever the scan starts', () => {
  const { found, report } = repository({
    'bartizan.yaml': '\uFEFFexclude:\r\n  - /src/old/\r\nsinks:\r\n',
    'src/old/a.py': GRAVE,
    'src/new/old/a.py': GRAVE,
  });
  expect(found('.')).toEqual(['src/new/old/a.py']);
  expect(report('.', { from: 'src' })).toMatchObject({
    config: '../bartizan.yaml',
    findings: [{ path: 'new/old/a.py' }],
    coverage: { excluded: 1 },
  });
  expect(found('src/old/a.py')).toEqual([]);
});

test('a rule can be switched off, or given another severity', () => {
  const { report } = project({
    'shop/bartizan.yml':
      'rules:\n  code-injection: off\n  weak-hash: High\n  mcp-shell-command: low\n',
    'shop/a.py': GRAVE + MILD,
    'lax.yaml': 'rules: {code-injection: low}',
  });
  expect(report('shop')).toMatchObject({
    status: 1,
    risk_grade: 'D',
    findings: [{ rule_id: 'weak-hash', severity: 'HIGH' }],
    suppressed: [{ rule_id: 'code-injection', reason: 'The rule is off in shop/bartizan.yml.' }],
  });
  expect(report('shop --config lax.yaml').status).toBe(0);
});

test.each([
  ['excludes: [a]', 'the file has `excludes`, which is not one of exclude, rules'],
  ['exclude: old', 'exclude must be a list'],
  [
    'rules: {sql-injecton: off}',
    'rules > sql-injecton is not a rule. The nearest is sql-injection',
  ],
  ['rules: {xss: warn}', 'rules > xss must be off, low, medium, high or critical'],
  ['sinks: [db.raw]', 'sinks > entry 1 > kind must be one of sql, nosql'],
  ['sinks: [{name: raw, kind: sql, argument: -1}]', 'argument must be a whole number'],
  ['sources: ["read()"]', 'sources > entry 1 > name must be a name as it stands in a call'],
  ['sanitisers:\n  - *.clean', 'Put a value that starts with * in quotes'],
  ['rules:\n\txss: off', '(2:1)'],
])('%j is refused', (text, message) => {
  expect(project({ 'bartizan.yaml': text, 'a.py': MILD }).scan('.')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
