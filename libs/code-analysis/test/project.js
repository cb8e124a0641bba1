import { expect } from 'vitest';
import { analyseFiles } from '../../../dist/libs/code-analysis/src/engine/analyse.js';

export async function findingsOf(files) {
  const sources = Object.entries(files).map(([path, code]) => ({ path, code }));
  const analyses = await analyseFiles(sources);
  expect(analyses.filter(({ status }) => status !== 'complete')).toEqual([]);
  return analyses.flatMap(({ path, findings }) => findings.map((one) => ({ path, ...one })));
}

/** Each line with a finding is marked `finds SEVERITY RULE`. All others must have none. */
export async function expectMarked(files) {
  const marked = Object.entries(files).flatMap(([path, code]) =>
    code.split('\n').flatMap((text, index) => {
      const mark = /finds ([A-Z]+ [a-z-]+)/.exec(text)?.[1];
      return mark ? `${path}:${index + 1} ${mark}` : [];
    }),
  );
  const found = (await findingsOf(files)).map(
    ({ path, line, severity, rule_id }) => `${path}:${line} ${severity} ${rule_id}`,
  );
  expect(found.sort()).toEqual(marked.sort());
}
