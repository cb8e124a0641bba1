import { isRecord } from '#contracts';
import { JsonSplitter } from '../../files/json-splitter.js';
import { JsonArray, jsonRecords } from '../../files/json.js';
import type { TextFile } from '../../files/text.js';
import { wholeJson } from '../../files/whole.js';
import { type Fields, fieldsOf } from '../../records/field-readers.js';
import type { IndicatorRecord } from '../../records/sighting.js';
import { markingIn, markingOfField } from '../../records/tlp.js';
import type { FeedFormat, Origin, Skip } from '../common/feed-format.js';
import { indicatorBatches } from '../common/indicator-parts.js';
import { columnsNamed, holdsValues } from './columns.js';
import { RowReader } from './row-reader.js';
import { holdsValue, IN_UNUSED_COLUMN, skipValuesIn } from './values.js';

const LIST_KEY = /"(indicators|iocs|observables|data|items|results|values)"\s*:\s*\[/i;
const FIRST_LIST = /"([\w-]{2,20})"\s*:\s*\[\s*("[^"]*")/g;
const SAMPLE_SIZE = 50;

/** Values or objects: in an array, one to a line, under a key, or in one list for each type. */
export const indicatorJson: FeedFormat = {
  name: 'Indicator list',

  recognises(head) {
    if (!/^\s*[[{]/.test(head)) return false;
    const sample = sampleOf(head).map(fieldsIn);
    const hits = sample.filter((fields) =>
      valueFields(fields).some(([, value]) => holdsValue(asCell(value))),
    );
    return (hits.length > 0 && hits.length * 3 >= sample.length) || hasListsByType(head);
  },

  read(file, skip, origin) {
    const reader = new RowReader(file.head, skip, origin);
    const read = (element: unknown): IndicatorRecord[] => {
      const fields = fieldsIn(element);
      // In a file of lines, one with no value may be a heading.
      if (valueFields(fields).length === 0) markBy(fields, origin);
      return reader.read(columnsNamed(Object.keys(fields)), Object.values(fields).map(asCell));
    };
    return indicatorBatches(origin.source, elementsOf(file, skip, origin), read, skip, asCell);
  },
};

function fieldsIn(element: unknown): Fields {
  return typeof element === 'string' ? { value: element } : fieldsOf(element);
}

function valueFields(fields: Fields): [name: string, value: unknown][] {
  const columns = columnsNamed(Object.keys(fields));
  return Object.entries(fields).filter((_, at) => columns[at] && holdsValues(columns[at]));
}

function asCell(value: unknown): string {
  if (Array.isArray(value)) return value.map(asCell).join(', ');
  return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
}

function markBy(fields: Fields, origin: Origin): void {
  for (const [name, value] of Object.entries(fields)) {
    const isMarking = columnsNamed([name])[0]?.role === 'tlp';
    if (isRecord(value) && !isMarking) markBy(value, origin);
    else origin.mark(isMarking ? markingOfField(asCell(value)) : markingIn([asCell(value)]));
  }
}

/** The object around the lists can hold a TLP marking for all of them, and more indicators. */
function readEnvelope(fields: Fields, skip: Skip, origin: Origin): void {
  markBy(fields, origin);
  for (const [name, value] of Object.entries(fields)) {
    const text = asCell(value);
    if (text === '' || columnsNamed([name])[0]?.role === 'tlp') continue;
    origin.noteUnused(name.slice(0, 100));
    skipValuesIn(text, IN_UNUSED_COLUMN, skip);
  }
}

function parsed(texts: string[]): unknown[] {
  return texts.slice(0, SAMPLE_SIZE).flatMap((text) => {
    try {
      return [JSON.parse(text) as unknown];
    } catch {
      return [];
    }
  });
}

/** The first elements of the top array, or of the list under a usual key. */
function listed(head: string): { key: string | null; sample: unknown[] } {
  const key = /^\s*\[/.test(head) ? null : (LIST_KEY.exec(head)?.[1] ?? '');
  return { key, sample: parsed(new JsonSplitter(key).push(head)) };
}

function sampleOf(head: string): unknown[] {
  const { sample } = listed(head);
  return sample.length > 0
    ? sample
    : parsed(head.split('\n', SAMPLE_SIZE).filter((line) => line.startsWith('{')));
}

function hasListsByType(head: string): boolean {
  const [first] = head.matchAll(FIRST_LIST);
  const isTopLevel = first !== undefined && /^\s*\{[^[{]*$/.test(head.slice(0, first.index));
  const [, name = '', value = ''] = first ?? [];
  return (
    isTopLevel && valueFields({ [name]: value }).length > 0 && holdsValue(asCell(parsed([value])))
  );
}

async function* elementsOf(file: TextFile, skip: Skip, origin: Origin): AsyncGenerator<unknown> {
  const { key, sample } = listed(file.head);
  const isLines = /\}\s*\n\s*\{/.test(file.head);
  if (sample.length > 0) {
    const elements = new JsonArray(file, key);
    yield* elements;
    yield* listsByType(fieldsOf(elements.envelope), skip, origin);
  } else if (isLines || !hasListsByType(file.head)) {
    yield* jsonRecords(file, skip);
  } else {
    yield* listsByType(fieldsOf(await wholeJson(file)), skip, origin);
  }
}

function* listsByType(document: Fields, skip: Skip, origin: Origin): Generator<unknown> {
  const rest: Fields = {};
  for (const [name, value] of Object.entries(document)) {
    if (!Array.isArray(value) || valueFields({ [name]: value }).length === 0) rest[name] = value;
    else for (const item of value as unknown[]) yield isRecord(item) ? item : { [name]: item };
  }
  readEnvelope(rest, skip, origin);
}
