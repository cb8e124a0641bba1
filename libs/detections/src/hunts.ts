// A hunt lists what is rare, for an analyst to judge. It is no detection and should raise no alert.
import type { FlawFacts, Profile } from './profile/profile.js';
import { quoted } from './render/text.js';

export interface Hunt {
  /** What the query lists. */
  lists: string;
  query: string;
}

/** The first word, because logs and feeds spell the rest of a vendor's name differently. */
function vendorWord({ vendor, product, title }: FlawFacts): string {
  return quoted(/[\p{L}\p{N}-]{2,}/u.exec(vendor ?? product ?? title)?.[0] ?? '');
}

const MAX_PACKAGES = 5;

/** The longest word of a package's name, as installers change the marks between words. */
function folderWord(name: string): string {
  const own =
    name
      .replace(/\/v\d+$/, '')
      .split(/[/:]/)
      .at(-1) ?? name;
  return own.split(/[-_.]/).sort((a, b) => b.length - a.length)[0] ?? own;
}

const RARE_PROGRAMS = [
  '| summarize Devices = dcount(DeviceId), Example = take_any(ProcessCommandLine) by InitiatingProcessFileName, FileName',
  '| where Devices <= 2',
];

export function huntFor(facts: FlawFacts, { product, runtime }: Profile): Hunt {
  if (runtime?.unix) {
    const names = [
      ...runtime.unix.split(' '),
      ...runtime.windows.split(' ').map((name) => `${name}.exe`),
    ];
    return {
      lists: `Programs that ${runtime.name} started on only one or two machines.`,
      query: [
        'DeviceProcessEvents',
        `| where Timestamp > ago(30d) and InitiatingProcessFileName in~ (${names.map(quoted).join(', ')})`,
        ...RARE_PROGRAMS,
      ].join('\n'),
    };
  }
  if (['appliance', 'device', 'hypervisor'].includes(product)) {
    return {
      lists: 'Users and addresses that first appeared in its logs in the last week.',
      query: [
        'CommonSecurityLog',
        `| where TimeGenerated > ago(30d) and DeviceVendor contains ${vendorWord(facts)}`,
        '| summarize FirstSeen = min(TimeGenerated), Events = count() by SourceIP, SourceUserName, Activity',
        '| where FirstSeen > ago(7d)',
        '| order by Events asc',
      ].join('\n'),
    };
  }
  if (product === 'mobile') {
    return {
      lists: 'The system versions of phones and tablets, to find those that lag behind.',
      query: [
        'DeviceInfo',
        '| where OSPlatform in~ ("Android", "iOS")',
        '| summarize Devices = dcount(DeviceId) by OSPlatform, OSVersion',
        '| order by OSPlatform asc, OSVersion asc',
      ].join('\n'),
    };
  }
  return {
    lists: "Programs that the vendor's software started on only one or two machines.",
    query: [
      'DeviceProcessEvents',
      '| where Timestamp > ago(30d)',
      `| where InitiatingProcessVersionInfoCompanyName contains ${vendorWord(facts)}`,
      `    or InitiatingProcessFolderPath contains ${vendorWord(facts)}`,
      ...RARE_PROGRAMS,
    ].join('\n'),
  };
}

/** Which machines Defender believes to have the flaw. It says nothing of attacks. */
export function exposureQuery({ id, packages = [] }: FlawFacts): string {
  // Defender knows flaws by their CVEs only, so this lists where the package was written to disk.
  if (!id.startsWith('CVE-') && packages.length > 0) {
    const tests = packages
      .slice(0, MAX_PACKAGES)
      .map((name) => `FolderPath contains ${quoted(folderWord(name))}`);
    return [
      'DeviceFileEvents',
      `| where Timestamp > ago(30d) and (${tests.join(' or ')})`,
      '| summarize FirstSeen = min(Timestamp), Example = take_any(FolderPath) by DeviceName',
    ].join('\n');
  }
  return [
    'DeviceTvmSoftwareVulnerabilities',
    `| where CveId == ${quoted(id)}`,
    '| project DeviceName, SoftwareName, SoftwareVersion, RecommendedSecurityUpdate',
  ].join('\n');
}
