import { describe, expect, test } from 'vitest';
import { CLEAN, GRAVE, project, repository } from './scan-project.js';

describe.each(['json', 'sarif'])('with a %s baseline', (format) => {
  function accepted() {
    const made = repository({ 'my app/a.py': GRAVE, 'other.py': CLEAN });
    made.write('known', made.scan(`. --format ${format}`).stdout);
    return made;
  }

  test('SARIF tells accepted findings from new ones', () => {
    const { scan, write } = accepted();
    write('other.py', GRAVE);
    const { results } = JSON.parse(scan('. --baseline known --format sarif').stdout).runs[0];
    expect(results.map((one) => one.baselineState)).toEqual(['unchanged', 'new']);
  });

  test('only a new finding fails', () => {
    const { scan, write } = accepted();
    write('my app/a.py', `import os\n${GRAVE}`);
    expect(scan('. --baseline known')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 more in the baseline'),
    });
    write('my app/a.py', `${GRAVE}${GRAVE}`);
    expect(scan('. --baseline known')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('a.py:2:1'),
    });
  });

  test('a moved file passes, and a copy fails', () => {
    const { git, write, commit, found } = accepted();
    write('copy.py', GRAVE);
    expect(found('. --baseline known --since HEAD')).toEqual(['copy.py']);
    git('rm my*');
    write('lib/a.py', GRAVE);
    expect(found('. --baseline known')).toEqual(['copy.py']);
    write('copy.py', CLEAN);
    expect(found('. --baseline known --since HEAD')).toEqual([]);
    commit();
    write('a.py', GRAVE);
    expect(found('. --baseline known --since HEAD')).toEqual(['a.py']);
  });
});

test('a line that request data newly reaches is a new finding', () => {
  const query = 'def find(name):\n    cursor.execute("SELECT a FROM b WHERE c = " + name)\n';
  const { scan, write, report } = project({ 'a.py': query });
  write('known', scan('. --format json').stdout);
  expect(report('. --baseline known').findings).toMatchObject([{ in_baseline: true }]);
  write('a.py', `${query}find(request.args["name"])\n`);
  expect(scan('. --baseline known').status).toBe(1);
});

// What 0.3.0 wrote for GRAVE in a.py, without the fields that no baseline needs.
const fingerprint = 'd3eeaecfa30694c0eb14bbf6b2bd878f';
const OLD_REPORTS = {
  json: {
    findings: [
      {
        path: 'a.py',
        rule_id: 'code-injection',
        severity: 'CRITICAL',
        snippet: GRAVE.trim(),
        fingerprint,
      },
    ],
  },
  sarif: {
    runs: [
      {
        results: [
          {
            locations: [{ physicalLocation: { artifactLocation: { uri: 'a.py' } } }],
            partialFingerprints: { primaryLocationLineHash: fingerprint },
            properties: { severity: 'CRITICAL' },
          },
        ],
      },
    ],
  },
};

test.each(['json', 'sarif'])('a %s baseline of 0.3.0 still holds', (format) => {
  const known = JSON.stringify(OLD_REPORTS[format]);
  const { found } = project({ 'a.py': GRAVE, 'b.py': GRAVE, known });
  expect(found('. --baseline known')).toEqual(['b.py']);
});
