import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { compileYara, kqlProblems, sigmaMatches } from '../../libs/detections/test/validators.js';
import { fileWith } from '#testing/builders/feed-files.js';
import { useProduct } from '#testing/product/product.js';
import { hasClients, python } from './clients/python.js';

const inData = (path) => join(process.env.BARTIZAN_REAL_DATA, path);
const KEV = inData('intel/kev/known_exploited_vulnerabilities-2026-08-07.json.gz');

const product = useProduct({ services: ['intel'] });
const playbooks = [];

beforeAll(async () => {
  const others = [
    'intel/attack',
    'intel/ctid',
    'intel/cve5/vulnrichment-kev.ndjson.gz',
    'sigma',
  ].map(inData);
  const { code, output } = await product.run('import', KEV, ...others);
  if (code !== 0) throw new Error(output);
  for (const { cveID } of JSON.parse(gunzipSync(readFileSync(KEV))).vulnerabilities) {
    playbooks.push(
      (await product.admin.get(`/api/threat-intel/${cveID}/playbook`).expect(200)).body.playbook,
    );
  }
}, 600_000);

function hasGap(value) {
  if (typeof value === 'string')
    return value.trim() === '' || /undefined|\bnull\b(?! (pointer|byte))|\[object |NaN/.test(value);
  const parts = Object.values(value);
  return parts.length === 0 || parts.some(hasGap);
}

test('every KEV entry has a playbook with no empty section or placeholder', () => {
  expect(playbooks).toHaveLength(1662);
  const withGaps = playbooks.filter((playbook) =>
    hasGap({ ...playbook, detections: '-', supporting_evidence: '-' }),
  );
  expect(withGaps.map((playbook) => playbook.supporting_evidence.cve_id)).toEqual([]);
});

const generated = (format) =>
  playbooks
    .flatMap(({ detections }) => detections.rules)
    .filter((rule) => rule.format === format && rule.basis !== 'community')
    .map(({ text }) => text);

test('every generated Sigma rule passes the schema, and can be run', () => {
  const schema = JSON.parse(readFileSync(inData('sigma/sigma-detection-rule-schema.json')));
  const isValid = addFormats(new Ajv({ strict: false })).compile(schema);
  expect(generated('sigma').length).toBeGreaterThan(1000);
  expect(
    generated('sigma').filter((text) => !isValid(parse(text)) || sigmaMatches(text, {})),
  ).toEqual([]);
});

test('every YARA rule compiles, and every query is valid KQL', () => {
  expect(compileYara(generated('yara').join('\n'))('An ordinary file.')).toEqual([]);
  // Rules of one heuristic differ only in their two opening comments.
  const bodies = generated('kql').map((text) => text.replace(/^\/\/.*\n\/\/.*\n/, ''));
  const hunts = playbooks.map((playbook) =>
    playbook.threat_hunting_guide.suggested_query.replace(/^\/\/.*\n\/\/.*\n/, ''),
  );
  expect([...new Set([...bodies, ...hunts])].flatMap(kqlProblems)).toEqual([]);
});

test('community rules come first, with their credit, and curated mappings bring mitigations', () => {
  const log4Shell = playbooks.find(
    (playbook) => playbook.supporting_evidence.cve_id === 'CVE-2021-44228',
  );
  expect(log4Shell.detections.rules[0]).toMatchObject({
    basis: 'community',
    credit: { author: expect.any(String) },
  });
  expect(log4Shell.supporting_evidence.techniques[0]).toMatchObject({
    id: 'T1190',
    basis: 'curated',
  });
  expect(log4Shell.security_architecture_guidance[0].guidance[0]).toContain('ATT&CK M');
});

test.runIf(hasClients)(
  'pySigma converts every Sigma rule that is made here',
  async () => {
    const texts = [...new Set(generated('sigma'))];
    expect(texts.length).toBeGreaterThan(1000);
    const result = await python('sigma_rules.py', fileWith(JSON.stringify(texts)));
    expect(result).toEqual({ converted: texts.length, errors: [] });
  },
  600_000,
);
