import type { Detection } from './model/detection.js';
import type { FileHash } from './render/yara.js';

export interface LinkedIndicator {
  type: 'ip' | 'domain' | 'url' | FileHash['type'];
  value: string;
}

const REUSED =
  'Addresses change hands, so check the date of the match against that of the indicator.';

export function indicatorDetections(indicators: LinkedIndicator[]): Detection[] {
  const valuesOf = (type: LinkedIndicator['type']): string[] =>
    indicators
      .filter((indicator) => indicator.type === type)
      .map(({ value }) => value)
      .sort();
  const shared = { level: 'high' as const, falseAlarms: [REUSED] };
  const all: Detection[] = [
    {
      ...shared,
      id: 'linked-addresses',
      title: 'A connection goes to a linked address',
      source: 'network',
      conditions: [{ field: 'address', test: 'equals', values: valuesOf('ip') }],
    },
    {
      ...shared,
      id: 'linked-domains',
      title: 'A linked domain is looked up',
      source: 'dns',
      conditions: [{ field: 'name', test: 'equals', values: valuesOf('domain') }],
    },
    {
      ...shared,
      id: 'linked-urls',
      title: 'A linked URL is requested',
      source: 'proxy',
      conditions: [{ field: 'url', test: 'equals', values: valuesOf('url') }],
    },
  ];
  return all.filter(({ conditions }) => conditions.every(({ values }) => values.length > 0));
}

export function fileHashes(indicators: LinkedIndicator[]): FileHash[] {
  return indicators
    .filter((indicator): indicator is FileHash =>
      ['md5', 'sha1', 'sha256'].includes(indicator.type),
    )
    .sort((a, b) => a.value.localeCompare(b.value));
}
