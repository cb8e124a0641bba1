// The parts that readers of indicators share.
import type { IndicatorLink } from '#contracts';
import { BadRecord } from '../../records/bad-record.js';
import { linksOf } from '../../records/cve-parts.js';
import { cveIdOf, textOf, textsOf } from '../../records/field-readers.js';
import { type Observable, readObservable } from '../../records/observable.js';
import {
  type IndicatorBatch,
  type IndicatorRecord,
  type Report,
  SIGHTING_LIMITS,
} from '../../records/sighting.js';
import { readOrSkip, type Skip } from './feed-format.js';

export const NO_INDICATOR = 'not an IP address, domain, URL or hash';

export function observableOf(value: unknown): Observable {
  const observable = typeof value === 'string' ? readObservable(value) : null;
  if (!observable) throw new BadRecord(NO_INDICATOR);
  return observable;
}

/** For a value that its source calls a URL, which must never stand for the whole of its host. */
export function urlOf(value: unknown): Observable {
  const observable = observableOf(value);
  if (observable.type === 'url') return observable;
  const host = observable.value.includes(':') ? `[${observable.value}]` : observable.value;
  if (!['ip', 'domain'].includes(observable.type)) throw new BadRecord(NO_INDICATOR);
  return observableOf(`http://${host}:${observable.port ?? 80}/`);
}

export function toRecord({ port, ...observable }: Observable, report: Report): IndicatorRecord {
  const links = report.links?.slice(0, SIGHTING_LIMITS.links);
  return { ...observable, ...report, links, ports: port ? [port] : report.ports };
}

const NO_NAME = /^(none|null|n\/a|-|unknown( .*)?)$/i;

export function linkTo(
  kind: IndicatorLink['kind'],
  value: unknown,
  basis: IndicatorLink['basis'] = 'field',
): IndicatorLink[] {
  const name = kind === 'cve' ? cveIdOf(value) : textOf(value);
  return name && !NO_NAME.test(name) ? [{ kind, name, basis }] : [];
}

/** Takes a list, or text with commas or semicolons. */
export function tagsOf(value: unknown): string[] {
  const tags = textsOf(
    typeof value === 'string' ? value.split(/[,;]/) : value,
    SIGHTING_LIMITS.tags,
  );
  return tags.filter((tag) => !NO_NAME.test(tag));
}

/** A tag that is a CVE id can mean nothing else. No other tag makes a link: `python` is a ransomware too. */
export function cveLinksIn(tags: string[]): IndicatorLink[] {
  return tags.flatMap((tag) => linkTo('cve', tag));
}

export function referenceOf(value: unknown): string | undefined {
  return linksOf([value])?.[0];
}

export function portsOf(value: unknown): number[] | undefined {
  const port = Number(value);
  return Number.isInteger(port) && port > 0 && port < 65_536 ? [port] : undefined;
}

export function confidenceOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number <= 100
    ? Math.round(number)
    : undefined;
}

const RECORDS_AT_A_TIME = 100;

/** Reads each element into its indicators, and counts the elements that are bad. */
export async function* indicatorBatches<Element>(
  source: string,
  elements: AsyncIterable<Element> | Iterable<Element>,
  read: (element: Element) => IndicatorRecord | IndicatorRecord[],
  skip: Skip,
  quote?: (element: Element) => string,
): AsyncGenerator<IndicatorBatch> {
  const records: IndicatorRecord[] = [];
  for await (const element of elements) {
    const skipElement: Skip = (reason) => skip(reason, quote?.(element));
    records.push(...[readOrSkip(() => read(element), skipElement) ?? []].flat());
    if (records.length >= RECORDS_AT_A_TIME)
      yield { kind: 'indicators', source, records: records.splice(0) };
  }
  yield { kind: 'indicators', source, records };
}
