import { BadFile } from '../../files/bad-file.js';
import { BadRecord } from '../../records/bad-record.js';
import { epochTimeOf, textOf, timeOf } from '../../records/field-readers.js';

type DayOrder = 'day first' | 'month first';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const CLOCK = /[ T,]+(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])m)?(?: ?(?:UTC|Z))?$/i;
/** With dots only a whole year counts, as 1.13.20 may be a version. */
const NUMERIC_DATE =
  /(?<![\w/.-])(\d\d?)(?:[/-](\d\d?)[/-](?:\d\d){1,2}|\.(\d\d?)\.(?:19|20)\d\d)(?![\w/.-])/g;

function orderShownBy(first: number, second: number): DayOrder | undefined {
  if (first > 12 === second > 12 || Math.max(first, second) > 31) return undefined;
  return first > 12 ? 'day first' : 'month first';
}

/** Reads one file's dates as people and spreadsheets write them, in one order of day and month. */
export class DateReader {
  private order?: DayOrder;

  /** Looks ahead in the start of the file for a date that shows the order. */
  constructor(head: string) {
    const dates = [...head.matchAll(NUMERIC_DATE)];
    const shown = new Set(
      dates.map(([, first, slashed, dotted]) =>
        orderShownBy(Number(first), Number(slashed ?? dotted)),
      ),
    );
    shown.delete(undefined);
    if (shown.size === 1) [this.order] = shown;
  }

  /** Throws for an unreadable date, so that it is not mistaken for a missing one. */
  read(value: unknown): string | undefined {
    const text = typeof value === 'number' ? String(value) : textOf(value);
    if (text === undefined || /^(n\/?a|none|null|never|unknown|-)$/i.test(text)) return undefined;
    const time = timeOf(text) ?? epochTimeOf(value) ?? serialTime(text) ?? timeOf(this.toIso(text));
    if (!time) throw new BadRecord('a date that cannot be read; write it as YYYY-MM-DD');
    return time;
  }

  private toIso(text: string): string {
    const [clock = '', hour = '0', minute = '0', second = '0', half] = CLOCK.exec(text) ?? [];
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
    const [year = '', ...rest] = this.dayParts(text.slice(0, text.length - clock.length));
    const pad = (part: string | number): string => String(part).padStart(2, '0');
    return `${year.padStart(4, '20')}-${rest.map(pad).join('-')}T${[hours, minute, second].map(pad).join(':')}`;
  }

  /** Year, month and day. */
  private dayParts(text: string): string[] {
    const [a = '', b = '', c = ''] = text
      .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
      .split(/[-/., ]+/);
    const month = (name: string): string =>
      String(MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1);
    if (/^\d{4}$/.test(a)) return [a, b, c];
    if (c === '') return [];
    if (/^[a-z]/i.test(a)) return [c, month(a), b];
    if (/^[a-z]/i.test(b)) return [c, month(b), a];
    const [first, second] = [Number(a), Number(b)];
    const isSettled =
      first === second || !(Math.min(first, second) <= 12 && Math.max(first, second) <= 31);
    return isSettled || this.orderFor(text, first, second) === 'day first' ? [c, b, a] : [c, a, b];
  }

  private orderFor(text: string, first: number, second: number): DayOrder {
    const shown = orderShownBy(first, second);
    // With dots the day comes first nearly everywhere.
    this.order ??= shown ?? (text.includes('.') ? 'day first' : undefined);
    if (this.order && (shown ?? this.order) === this.order) return this.order;
    const problem = shown
      ? `has the ${shown}, and others the ${this.order}`
      : 'could have the day or the month first';
    throw new BadFile(`its date ${text} ${problem}; write it as YYYY-MM-DD`);
  }
}

/** A spreadsheet counts days, and 1970 began on its day 25,569. */
function serialTime(text: string): string | undefined {
  if (!/^[3-6]\d{4}([.,]\d+)?$/.test(text)) return undefined;
  const seconds = Math.round((Number(text.replace(',', '.')) - 25_569) * 86_400);
  return new Date(seconds * 1000).toISOString();
}
