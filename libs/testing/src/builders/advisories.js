import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { newFolder } from '../scratch/scratch.js';

const PUBLISHED = '2025-01-10T00:00:00Z';

function advisory(id, aliases, ecosystem, name, fixed) {
  const type = ecosystem === 'npm' ? 'SEMVER' : 'ECOSYSTEM';
  const ranges = [{ type, events: [{ introduced: '0' }, { fixed }] }];
  return {
    schema_version: '1.6.0',
    id,
    aliases,
    published: PUBLISHED,
    modified: PUBLISHED,
    summary: `${name} runs text as code`,
    affected: [{ package: { ecosystem, name }, ranges }],
  };
}

const exploited = {
  cveID: 'CVE-2025-90001',
  vendorProject: 'Acme',
  product: 'Flow',
  vulnerabilityName: 'Acme Flow runs text as code',
  dateAdded: '2025-02-01',
  shortDescription: 'A made-up flaw.',
  requiredAction: 'Upgrade.',
  dueDate: '2025-02-22',
  knownRansomwareCampaignUse: 'Unknown',
};

const FILES = {
  'a.json': advisory('PYSEC-2023-18', ['CVE-2023-29374'], 'PyPI', 'langchain', '0.0.132'),
  'b.json': advisory('PYSEC-2025-901', [exploited.cveID], 'PyPI', 'acme-flow-ai', '1.10'),
  'c.json': advisory('GHSA-2222-3333-4444', [], 'npm', '@acme/agent', '2.0.0'),
  'kev.json': {
    catalogVersion: '2025.02.01',
    dateReleased: '2025-02-01T12:00:00Z',
    count: 1,
    vulnerabilities: [exploited],
  },
};

/** Writes three OSV advisories and a KEV catalogue, and returns their folder. */
export function writeAdvisories() {
  const folder = newFolder();
  for (const [name, content] of Object.entries(FILES)) {
    writeFileSync(join(folder, name), JSON.stringify(content));
  }
  return folder;
}

/** An OSV record for one package. `events` is the version that fixes it, or the events of a range. */
export function osvRecord(id, [ecosystem, name], events, more = {}) {
  const range = Array.isArray(events) ? events : [{ introduced: '0' }, { fixed: events }];
  return {
    id,
    published: PUBLISHED,
    modified: PUBLISHED,
    summary: `A flaw in ${name}`,
    affected: [{ package: { ecosystem, name }, ranges: [{ type: 'ECOSYSTEM', events: range }] }],
    ...more,
  };
}

export const rated = (severity) => ({ database_specific: { severity } });

/** The `all.zip` of these records. */
export function osvZip(records) {
  const files = records.map((record) => [`${record.id}.json`, Buffer.from(JSON.stringify(record))]);
  return Buffer.from(zipSync(Object.fromEntries(files)));
}
