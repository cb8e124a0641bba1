import {
  type Condition,
  type Detection,
  type FieldNames,
  type LogSource,
  namesOf,
} from '../model/detection.js';
import { quoted } from './text.js';

/** Data sets of Splunk's Common Information Model. */
const MODELS: Record<LogSource, string> = {
  process: 'Endpoint.Processes',
  file: 'Endpoint.Filesystem',
  web: 'Web.Web',
  network: 'Network_Traffic.All_Traffic',
  dns: 'Network_Resolution.DNS',
  proxy: 'Web.Web',
};

const FIELDS: FieldNames = {
  process: {
    image: ['process_path'],
    parent: ['parent_process_path'],
    commandLine: ['process'],
    integrity: ['process_integrity_level'],
    user: ['user'],
  },
  // `Endpoint.Filesystem` names the writer only by its id, so its path is joined in.
  file: { path: ['file_path'], image: ['process_path'] },
  web: { url: ['url'] },
  network: { address: ['dest_ip'] },
  dns: { name: ['query'] },
  proxy: { url: ['url'] },
};

export function splModel({ source }: Detection): string {
  return MODELS[source];
}

/** `search` cannot match a literal asterisk, so values become a regular expression. */
function pattern({ test, values }: Condition): string {
  // By their codes, as a backtick calls a macro and a dollar sign a token, even within quotes.
  const escaped = values.map((value) =>
    value.replace(/[\\^$.*+?()[\]{}|`"]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`),
  );
  const start = test === 'equals' || test === 'startswith' ? '^' : '';
  const end = test === 'equals' || test === 'endswith' ? '$' : '';
  return `(?i)${start}(${escaped.join('|')})${end}`;
}

/** A server has most often started long before the time that is searched. */
function joinedProcesses(filters: string[]): string {
  return [
    `| join dest process_guid [| tstats count from datamodel=${MODELS.process} where earliest=-30d`,
    'by Processes.dest Processes.process_guid Processes.process_path',
    '| rename Processes.* as *',
    ...filters,
    '| fields dest process_guid process_path]',
  ].join('\n  ');
}

/** It holds no title, as SPL has no comment that any text is safe in. */
export function toSpl({ source, conditions }: Detection): string {
  const fieldsOf = ({ field }: Condition): string[] => namesOf(FIELDS, source, field);
  const filterOf = (condition: Condition): string => {
    const matches = fieldsOf(condition).map(
      (name) => `match(${name}, ${quoted(pattern(condition))})`,
    );
    return `| where ${condition.not ? 'NOT ' : ''}(${matches.join(' OR ')})`;
  };
  const ofWriter = conditions.filter(({ field }) => source === 'file' && field === 'image');
  const filters = conditions.filter((one) => !ofWriter.includes(one)).map(filterOf);
  if (ofWriter.length > 0) filters.push(joinedProcesses(ofWriter.map(filterOf)));
  const shown = new Set(['_time', 'src', 'dest', ...conditions.flatMap(fieldsOf)]);
  return [
    `| from datamodel:"${MODELS[source]}"`,
    ...filters,
    `| table ${[...shown].join(' ')}`,
  ].join('\n');
}
