// Small files in the real formats. All names and values in them are made up.
import { hash } from 'node:crypto';

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
export const sha256 = (text) => hash('sha256', text);

const ref = (type, number) =>
  `${type}--00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
const mitre = (id) => ({
  external_references: [{ source_name: 'mitre-attack', external_id: id }],
  x_mitre_domains: ['enterprise-attack'],
});
const relation = (type, source_ref, target_ref, description) => ({
  type: 'relationship',
  id: ref('relationship', 1),
  relationship_type: type,
  source_ref,
  target_ref,
  description,
});

export const ATTACK = {
  type: 'bundle',
  objects: [
    {
      type: 'x-mitre-tactic',
      id: ref('x-mitre-tactic', 1),
      name: 'Way In',
      x_mitre_shortname: 'way-in',
      ...mitre('TA0001'),
    },
    {
      type: 'attack-pattern',
      id: ref('attack-pattern', 1),
      name: 'Exploit a Server',
      kill_chain_phases: [{ phase_name: 'way-in' }],
      ...mitre('T1190'),
    },
    {
      type: 'attack-pattern',
      id: ref('attack-pattern', 2),
      name: 'Retired',
      revoked: true,
      ...mitre('T1000'),
    },
    { type: 'course-of-action', id: ref('course-of-action', 1), name: 'Update', ...mitre('M1051') },
    {
      type: 'intrusion-set',
      id: ref('intrusion-set', 1),
      name: 'Quiet Heron',
      aliases: ['Quiet Heron', 'APT999'],
      ...mitre('G9999'),
    },
    relation(
      'mitigates',
      ref('course-of-action', 1),
      ref('attack-pattern', 1),
      'Patch it.(Citation: X)',
    ),
    relation('uses', ref('intrusion-set', 1), ref('attack-pattern', 1)),
  ],
};

export const CTID = {
  metadata: { mapping_framework: 'kev', last_update: '08/28/2025' },
  mapping_objects: [
    {
      capability_id: 'CVE-2024-0001',
      mapping_type: 'exploitation_technique',
      attack_object_id: 'T1190',
    },
  ],
};

export const SIGMA = `title: Gateway spawns a shell
id: 11111111-2222-4333-8444-555555555555
author: A fixture
tags: [attack.t1190, cve.2024-0001]
logsource: {product: linux}
detection: {selection: {Image: /bin/sh}, condition: selection}
`;

export const galaxy = (type, values) => ({ type, uuid: 'g', values, version: 1 });

export const MATRIX = `| Product | CVE(s) | Ransomware Group(s) | Source(s) |
|---|---|---|---|
| Gateway | CVE-2024-0001 & CVE-2024-0002 | Night Owl, Broker Spider* | [x](https://example.com/CVE-2024-0003) |
`;

export const victim = (group, activity, days) => ({
  group,
  activity,
  country: 'DE',
  discovered: daysAgo(days),
  victim: 'Jane Doe Dental',
});

export const threatFox = (entries) => ({
  query_status: 'ok',
  data: entries.map(([ioc, ioc_type, malware_printable, days = 1], id) => ({
    id: id + 1,
    ioc,
    ioc_type,
    malware_printable,
    confidence_level: 75,
    first_seen: daysAgo(days),
    tags: ['python'],
  })),
});

export const urlhaus = (urls) =>
  [
    '# id,dateadded,url,url_status',
    ...urls.map((url, id) => `"${id}","${daysAgo(1)}","${url}","online"`),
    '',
  ].join('\n');

export const stixIndicator = (number, pattern, more) => ({
  type: 'indicator',
  id: ref('indicator', number),
  pattern,
  valid_from: daysAgo(2),
  ...more,
});

export const REPORT = {
  type: 'bundle',
  objects: [
    {
      type: 'report',
      id: ref('report', 1),
      name: 'Inside the NightOwl ransomware',
      description: 'Not CVE-2024-0002.',
      object_refs: [ref('indicator', 1), ref('attack-pattern', 1), ref('vulnerability', 1)],
    },
    stixIndicator(1, `[file:hashes.SHA256 = '${sha256('owl')}']`),
    { type: 'attack-pattern', id: ref('attack-pattern', 1), name: 'Exploit a Server - T1190' },
    { type: 'vulnerability', id: ref('vulnerability', 1), name: 'CVE-2024-0001' },
  ],
};

export const mispEvent = (Attribute, more) => ({
  Event: { uuid: 'e', info: 'An event', date: daysAgo(3).slice(0, 10), Attribute, ...more },
});

export const warningList = (name, type, list) => ({
  description: name,
  list,
  matching_attributes: ['domain'],
  name,
  type,
  version: 1,
});

export const ATLAS = `id: ATLAS
matrices:
- tactics:
  - id: AML.TA0002
  techniques:
  - {id: AML.T0051, name: LLM Prompt Injection, created_date: 2023-10-25, maturity: realized}
  - {id: AML.T0051.001, name: Indirect, created_date: 2023-10-26}
  - {id: AML.T0053, name: AI Agent Tool Invocation, created_date: 2023-10-27}
  - {id: AML.T0012, name: Valid Accounts, created_date: 2022-01-24}
case-studies:
- {id: AML.CS0009, name: A poisoned bot, incident-date: 2016-03-23, case-study-type: incident, procedure: [{technique: AML.T0012}]}
`;
