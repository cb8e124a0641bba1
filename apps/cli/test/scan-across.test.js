import { expect, test } from 'vitest';
import { project, repository } from './scan-project.js';

const STORE = 'def find(name):\n    cursor.execute("SELECT a FROM b WHERE c = " + name)\n';
const ROUTE = `from flask import request
from store import find

@app.get("/find")
def show():
    find(request.args["name"])
`;

test('a trace crosses files in every format, and fails the default gate', () => {
  const { scan, report } = project({ 'app.py': ROUTE, 'store.py': STORE });
  const { status, findings } = report('.');
  expect(status).toBe(1);
  expect(findings).toMatchObject([{ rule_id: 'sql-injection', path: 'store.py', line: 2 }]);
  expect(findings[0].trace[0]).toMatchObject({ kind: 'source', path: 'app.py', line: 6 });
  expect(scan('.').stdout).toContain('app.py:6 │ Request data');
  const [{ codeFlows }] = JSON.parse(scan('. --format sarif').stdout).runs[0].results;
  const files = codeFlows[0].threadFlows[0].locations.map(
    ({ location }) => location.physicalLocation.artifactLocation.uri,
  );
  expect([files[0], files.at(-1)]).toEqual(['app.py', 'store.py']);
});

test('a new route fails for the old query that it reaches, whatever the baseline says', () => {
  const { scan, write, found } = repository({ 'store.py': STORE });
  write('known', scan('. --format json').stdout);
  write('app.py', ROUTE);
  expect(found('. --since main --baseline known')).toEqual(['store.py']);
  expect(scan('--project . app.py').status).toBe(1);
});

test("a team's sources, sinks and sanitisers are obeyed, on standard input too", () => {
  const code = `job = queue.receive()
warehouse.run_report("fixed", job)
warehouse.run_report(job)
warehouse.run_report(vetted(job))
`;
  const { report } = project({
    'bartizan.yaml': `sources: [queue.receive]
sinks: [{ name: '*.run_report', kind: sql, argument: 0 }]
sanitisers: [{ name: vetted, kinds: [sql] }]
`,
    'jobs.py': code,
  });
  const expected = [{ rule_id: 'sql-injection', severity: 'CRITICAL', line: 3 }];
  expect(report('.').findings).toMatchObject(expected);
  expect(report('- --language py', { input: code }).findings).toMatchObject(expected);
});
