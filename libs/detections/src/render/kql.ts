import {
  type Condition,
  type Detection,
  type FieldNames,
  type Heading,
  type LogSource,
  namesOf,
} from '../model/detection.js';
import { oneLine, quoted } from './text.js';

/** Tables of Microsoft Defender and Sentinel, with the columns that tell when and where. */
const TABLES: Record<LogSource, { name: string; context: string[] }> = {
  process: {
    name: 'DeviceProcessEvents',
    context: ['Timestamp', 'DeviceName', 'AccountName', 'ProcessCommandLine'],
  },
  file: { name: 'DeviceFileEvents', context: ['Timestamp', 'DeviceName', 'ActionType', 'SHA1'] },
  web: {
    name: 'CommonSecurityLog',
    context: ['TimeGenerated', 'SourceIP', 'DestinationIP', 'DeviceAction'],
  },
  network: {
    name: 'DeviceNetworkEvents',
    context: ['Timestamp', 'DeviceName', 'RemotePort', 'InitiatingProcessFolderPath'],
  },
  dns: { name: 'DnsEvents', context: ['TimeGenerated', 'ClientIP'] },
  proxy: { name: 'CommonSecurityLog', context: ['TimeGenerated', 'SourceIP', 'DeviceAction'] },
};

// In these tables FolderPath ends with the file's name.
const COLUMNS: FieldNames = {
  process: {
    image: ['FolderPath'],
    parent: ['InitiatingProcessFolderPath'],
    commandLine: ['ProcessCommandLine'],
    integrity: ['ProcessIntegrityLevel'],
    user: ['AccountName'],
  },
  file: { path: ['FolderPath'], image: ['InitiatingProcessFolderPath'] },
  web: { url: ['RequestURL'] },
  network: { address: ['RemoteIP'] },
  dns: { name: ['Name'] },
  proxy: { url: ['RequestURL'] },
};

export function kqlTable({ source }: Detection): string {
  return TABLES[source].name;
}

function predicate(column: string, { test, values }: Condition): string {
  if (test === 'equals') return `${column} in~ (${values.map(quoted).join(', ')})`;
  return values.map((value) => `${column} ${test} ${quoted(value)}`).join('\n    or ');
}

export function toKql({ source, conditions }: Detection, heading: Heading): string {
  const columnsOf = ({ field }: Condition): string[] => namesOf(COLUMNS, source, field);
  const filters = conditions.map((condition) => {
    const any = columnsOf(condition)
      .map((column) => predicate(column, condition))
      .join(' or ');
    return `| where ${condition.not ? `not(${any})` : any}`;
  });
  const { name, context } = TABLES[source];
  const shown = new Set([...context, ...conditions.flatMap(columnsOf)]);
  return [
    `// ${oneLine(heading.title)}`,
    `// ${oneLine(heading.description)}`,
    name,
    ...filters,
    `| project ${[...shown].join(', ')}`,
  ].join('\n');
}
