import { z } from 'zod';
import type { Indicator } from '#contracts';

export interface SourceInfo {
  name: string;
  licence: string;
  homepage: string | null;
}

const source = (name: string, licence: string, homepage: string | null): SourceInfo => ({
  name,
  licence,
  homepage,
});

const github = (repository: string): string => `https://github.com/${repository}`;
const ABUSE_CH = 'abuse.ch fair use; commercial use may need a subscription';

export const SOURCES = {
  'cisa-kev': source('CISA KEV', 'CC0-1.0', github('cisagov/kev-data')),
  nvd: source(
    'NVD',
    'Public domain. This product uses data from the NVD API but is not endorsed or certified by the NVD.',
    'https://nvd.nist.gov/',
  ),
  'cve-list': source('CVE List', 'CVE Program terms of use', github('CVEProject/cvelistV5')),
  epss: source('FIRST EPSS', 'Free to use, with credit to FIRST', 'https://www.first.org/epss/'),
  metasploit: source('Metasploit', 'BSD-3-Clause, Rapid7', github('rapid7/metasploit-framework')),
  nuclei: source('nuclei', 'MIT, ProjectDiscovery', github('projectdiscovery/nuclei-templates')),
  'poc-in-github': source('PoC-in-GitHub', 'None stated', github('nomi-sec/PoC-in-GitHub')),
  osv: source('OSV', 'That of each advisory database, mostly CC-BY-4.0', 'https://osv.dev/'),
  attack: source(
    'MITRE ATT&CK',
    'ATT&CK terms of use. © The MITRE Corporation',
    'https://attack.mitre.org/',
  ),
  ctid: source(
    'CTID KEV mappings',
    'Apache-2.0, MITRE Center for Threat-Informed Defense',
    github('center-for-threat-informed-defense/mappings-explorer'),
  ),
  atlas: source('MITRE ATLAS', 'Apache-2.0, MITRE', 'https://atlas.mitre.org/'),
  'misp-galaxy': source(
    'MISP galaxies',
    'CC0-1.0 or BSD-2-Clause; Malpedia has terms of its own',
    github('MISP/misp-galaxy'),
  ),
  'misp-warninglists': source('MISP warning lists', 'CC0-1.0', github('MISP/misp-warninglists')),
  threatfox: source('ThreatFox', ABUSE_CH, 'https://threatfox.abuse.ch/'),
  urlhaus: source('URLhaus', ABUSE_CH, 'https://urlhaus.abuse.ch/'),
  feodo: source('Feodo Tracker', ABUSE_CH, 'https://feodotracker.abuse.ch/'),
  malwarebazaar: source('MalwareBazaar', ABUSE_CH, 'https://bazaar.abuse.ch/'),
  ransomlook: source('RansomLook', 'CC-BY-4.0', 'https://www.ransomlook.io/'),
  'ransomware-live': source(
    'ransomware.live',
    "Ransomware.live's own terms",
    'https://www.ransomware.live/',
  ),
  'ransomware-matrix': source(
    'Ransomware Vulnerability Matrix',
    'CC-BY-4.0, BushidoUK',
    github('BushidoUK/Ransomware-Vulnerability-Matrix'),
  ),
  sigma: source('SigmaHQ', 'Detection Rule License 1.1', github('SigmaHQ/sigma')),
  starter: source('Starter set', 'Apache-2.0', null),
};

export type SourceId = keyof typeof SOURCES;

const FILE_PREFIX = 'file:';

export function isKnownSource(id: string): id is SourceId {
  return Object.hasOwn(SOURCES, id);
}

/** A source of the catalogue, or one of a team's own files. */
export const AnySource = z
  .string()
  .refine((id) => isKnownSource(id) || /^file:[a-z0-9._-]{1,100}$/.test(id));

/** Each of a team's files is a source of its own, so that one import can be undone alone. */
export function fileSource(fileName: string): string {
  const slug = fileName
    .toLowerCase()
    .replace(/\.gz$/, '')
    .replace(/[^a-z0-9._-]+/g, '-');
  return FILE_PREFIX + (slug.slice(0, 100) || 'unnamed');
}

/** What an account's private indicators name as their source. No import can take this id. */
export const PRIVATE_SOURCE = 'private';

export function sourceInfo(id: string): SourceInfo {
  if (id === PRIVATE_SOURCE) return source('Private', "The account's own", null);
  if (isKnownSource(id)) return SOURCES[id];
  return source(id.slice(FILE_PREFIX.length), 'Not known: the operator imported this file', null);
}

/** The name and licence of each source of these indicators. */
export function creditsOf(indicators: Indicator[]): string[] {
  const ids = new Set(indicators.flatMap(({ sources }) => sources.map(({ id }) => id)));
  ids.delete(PRIVATE_SOURCE);
  return [...ids]
    .sort()
    .map(sourceInfo)
    .map(({ name, licence }) => `${name} (${licence})`);
}
