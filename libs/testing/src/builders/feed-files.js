// Small feeds in the real formats. The CVEs and products in them are made up.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { newFolder } from '../scratch/scratch.js';

/** Writes the files into a new folder, and returns the folder. */
export function folderWith(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileWith(content, name = 'feed') {
  return join(folderWith({ [name]: content }), name);
}

export function nvdMetric(baseScore, type = 'Primary') {
  return { source: 'nvd@nist.gov', type, cvssData: { baseScore, vectorString: 'AV:N/AC:L' } };
}

export function nvdRecord(id, { text = `A flaw known as ${id}.`, score = 7.5, cpe, ...rest } = {}) {
  const cpeMatch = [{ vulnerable: true, criteria: `cpe:2.3:a:${cpe}:*:*:*:*:*:*:*:*` }];
  return {
    id,
    published: '2024-03-01T10:00:00.000',
    lastModified: '2024-03-02T10:00:00.000',
    vulnStatus: 'Analyzed',
    descriptions: [
      { lang: 'es', value: 'Un fallo.' },
      { lang: 'en', value: text },
    ],
    metrics: { cvssMetricV31: [nvdMetric(score)] },
    ...(cpe && { configurations: [{ nodes: [{ operator: 'OR', cpeMatch }] }] }),
    references: [],
    ...rest,
  };
}

export function nvdFeed(records) {
  const vulnerabilities = records.map((cve) => ({ cve }));
  const total = records.length;
  const envelope = { resultsPerPage: total, startIndex: 0, totalResults: total };
  return JSON.stringify({ ...envelope, format: 'NVD_CVE', version: '2.0', vulnerabilities });
}

export function cveRecord(cveId, { meta, cna, adp } = {}) {
  const dates = { datePublished: '2024-03-01T09:00:00Z', dateUpdated: '2024-03-03T09:00:00Z' };
  return {
    dataType: 'CVE_RECORD',
    dataVersion: '5.1',
    cveMetadata: { cveId, state: 'PUBLISHED', ...dates, ...meta },
    containers: { cna: { descriptions: [{ lang: 'en', value: 'An overflow.' }], ...cna }, adp },
  };
}

export function kevEntry(cveID, fields = {}) {
  return {
    cveID,
    vendorProject: 'Example',
    product: 'Gateway',
    vulnerabilityName: `Example Gateway flaw ${cveID.slice(9)}`,
    dateAdded: '2024-04-01',
    shortDescription: 'Lets a stranger run commands, "as root", on the café’s gateway.',
    requiredAction: 'Apply the update.',
    dueDate: '2024-04-22',
    knownRansomwareCampaignUse: 'Unknown',
    notes: 'https://example.com/advisory ; https://example.com/more',
    cwes: ['CWE-78', 'CWE-20'],
    ...fields,
  };
}

export function kevFeed(day, vulnerabilities) {
  const envelope = {
    catalogVersion: day.replaceAll('-', '.'),
    dateReleased: `${day}T17:00:00.1234Z`,
  };
  return JSON.stringify({ ...envelope, count: vulnerabilities.length, vulnerabilities }, null, 2);
}

export function kevCsv(entries, separator = ',') {
  const cell = (value) => `"${[value].flat().join(', ').replaceAll('"', '""')}"`;
  const rows = entries.map((entry) => Object.values(entry).map(cell).join(separator));
  return [Object.keys(entries[0]).join(separator), ...rows, ''].join('\n');
}

export function epssFeed(day, scores) {
  const rows = Object.entries(scores).map(([id, score]) => `${id},${score},0.5`);
  const top = [`#model_version:v2023.03.01,score_date:${day}T00:00:00+0000`, 'cve,epss,percentile'];
  return [...top, ...rows, ''].join('\n');
}

/** A zip with one member, stored without compression. */
export function zipOf(text) {
  const [name, data] = [Buffer.from('feed'), Buffer.from(text)];
  const u32 = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const sizes = u32(crc32(data), data.length, data.length, name.length);
  const member = Buffer.concat([u32(0x04034b50), Buffer.alloc(10), sizes, name, data]);
  const index = Buffer.concat([u32(0x02014b50), Buffer.alloc(12), sizes, Buffer.alloc(14), name]);
  const end = u32(0x06054b50, 0, 0x10001, index.length, member.length);
  return Buffer.concat([member, index, end, Buffer.alloc(2)]);
}
