import type { ActiveCve } from '#contracts';

const among = (values: string, value: string): boolean => values.split(' ').includes(value);

/** The properties of a CVE that decide which controls it affects. */
export const NATURES = {
  any: { label: 'every active CVE', has: () => true },
  exploited: { label: 'CVEs that are exploited', has: (cve) => cve.exploited },
  ransomware: { label: 'CVEs that ransomware has used', has: (cve) => cve.ransomware },
  remote: {
    label: 'flaws that are reached over the network',
    has: (cve) => cve.reach === 'network',
  },
  userFacing: { label: 'flaws that a user sets off', has: (cve) => cve.reach === 'user' },
  access: {
    label: 'flaws that defeat access control',
    has: (cve) => among('access_bypass fixed_credentials privilege_escalation', cve.flawKind),
  },
  configuration: {
    label: 'flaws in network devices, and default credentials',
    has: (cve) =>
      among('appliance device', cve.productKind) || cve.flawKind === 'fixed_credentials',
  },
  supplied: {
    label: 'flaws in libraries, and tampered releases',
    has: (cve) => cve.productKind === 'library' || cve.flawKind === 'malicious_code',
  },
  dataExposing: {
    label: 'flaws that give away stored data',
    has: (cve) => among('sql_injection path_traversal disclosure access_bypass', cve.flawKind),
  },
  ai: { label: 'flaws in AI software', has: (cve) => cve.isAiSoftware },
} satisfies Record<string, { label: string; has: (cve: ActiveCve) => boolean }>;

export interface Framework {
  id: string;
  name: string;
  controls: [id: string, topic: string, nature: keyof typeof NATURES][];
}

export const FRAMEWORKS: Framework[] = [
  {
    id: 'iso-27001',
    name: 'ISO/IEC 27001:2022',
    controls: [
      ['A.8.8', 'Managing technical vulnerabilities', 'any'],
      ['A.5.7', 'Threat intelligence', 'exploited'],
      ['A.8.16', 'Monitoring', 'exploited'],
      ['A.5.24', 'Preparing for incidents', 'ransomware'],
      ['A.8.7', 'Protection from malware', 'userFacing'],
      ['A.8.9', 'Configuration', 'configuration'],
      ['A.5.21', 'ICT suppliers', 'supplied'],
    ],
  },
  {
    id: 'soc-2',
    name: 'SOC 2',
    controls: [
      ['CC7.1', 'Noticing new vulnerabilities', 'any'],
      ['CC7.2', 'Watching for anomalies', 'exploited'],
      ['CC7.4', 'Responding to incidents', 'ransomware'],
      ['CC6.1', 'Access', 'access'],
      ['CC6.6', 'Threats from outside', 'remote'],
      ['CC6.8', 'Malware', 'userFacing'],
      ['CC9.2', 'Vendors', 'supplied'],
    ],
  },
  {
    id: 'nist-csf',
    name: 'NIST CSF 2.0',
    controls: [
      ['ID.RA-01', 'Finding vulnerabilities', 'any'],
      ['PR.PS-02', 'Keeping software up', 'any'],
      ['ID.RA-02', 'Threat intelligence', 'exploited'],
      ['DE.CM-09', 'Monitoring systems', 'exploited'],
      ['RS.MI-01', 'Containing incidents', 'ransomware'],
      ['PR.PS-01', 'Configuration', 'configuration'],
      ['GV.SC-07', 'Suppliers', 'supplied'],
    ],
  },
  {
    id: 'gdpr',
    name: 'GDPR',
    controls: [
      ['Art. 32(1)(b)', 'Keeping systems secure', 'any'],
      ['Art. 32(1)(d)', 'Testing regularly', 'remote'],
      ['Art. 5(1)(f)', 'Keeping personal data confidential', 'dataExposing'],
      ['Art. 33', 'Being ready to give notice of a breach', 'ransomware'],
    ],
  },
  {
    id: 'dpdp-2023',
    name: 'India DPDP Act 2023',
    controls: [
      ['s. 8(5)', 'Security safeguards', 'any'],
      ['s. 8(6)', 'Being ready to give notice of a breach', 'dataExposing'],
    ],
  },
  {
    id: 'owasp-llm',
    name: 'OWASP Top 10 for LLM Applications',
    controls: [['LLM03:2025', 'Supply chain (LLM04 in 2026)', 'ai']],
  },
];
