import { stringify } from 'yaml';
import {
  type Condition,
  type Detection,
  type FieldNames,
  type Heading,
  type LogSource,
  namesOf,
} from '../model/detection.js';
import { oneLine } from './text.js';

const CATEGORIES: Record<LogSource, string> = {
  process: 'process_creation',
  file: 'file_event',
  web: 'webserver',
  network: 'firewall',
  dns: 'dns',
  proxy: 'proxy',
};

const FIELDS: FieldNames = {
  process: {
    image: ['Image'],
    parent: ['ParentImage'],
    commandLine: ['CommandLine'],
    integrity: ['IntegrityLevel'],
    user: ['User'],
  },
  file: { path: ['TargetFilename'], image: ['Image'] },
  web: { url: ['cs-uri-stem', 'cs-uri-query'] },
  network: { address: ['dst_ip'] },
  dns: { name: ['query'] },
  proxy: { url: ['c-uri'] },
};

export function sigmaLogSource({ source, platform }: Detection): string {
  return [platform, CATEGORIES[source]].filter(Boolean).join(' ');
}

/** In Sigma `*` and `?` are wildcards. A backslash is itself, unless it stands before one or a backslash. */
function literal(value: string): string {
  return value.replace(/[*?]|\\(?=[*?\\]|$)/g, '\\$&');
}

/** A list of maps means "any of these". */
function selection(source: LogSource, { field, test, values }: Condition): object {
  const modifier = test === 'equals' ? '' : `|${test}`;
  const maps = namesOf(FIELDS, source, field).map((name) => ({
    [name + modifier]: values.map(literal),
  }));
  return maps.length === 1 && maps[0] ? maps[0] : maps;
}

export function toSigma(detection: Detection, heading: Heading): string {
  const { source, platform, conditions } = detection;
  const named = conditions.map((condition, index) => ({
    condition,
    name: `${condition.not ? 'filter' : 'selection'}_${index + 1}`,
  }));
  const rule = {
    title: oneLine(heading.title),
    id: heading.uuid,
    status: 'experimental',
    description: oneLine(heading.description),
    author: oneLine(heading.author),
    tags: [
      ...heading.techniques.map((id) => `attack.${id.toLowerCase()}`),
      ...heading.cves.map((id) => `cve.${id.slice('CVE-'.length)}`),
    ],
    logsource: { category: CATEGORIES[source], product: platform },
    detection: {
      ...Object.fromEntries(
        named.map(({ name, condition }) => [name, selection(source, condition)]),
      ),
      condition: named
        .map(({ name, condition }) => (condition.not ? `not ${name}` : name))
        .join(' and '),
    },
    falsepositives: detection.falseAlarms,
    level: detection.level,
  };
  // Sigma's own tools read YAML 1.1, in which more words are not strings.
  return stringify(rule, { lineWidth: 0, version: '1.1', singleQuote: true });
}
