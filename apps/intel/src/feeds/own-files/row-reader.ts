import { BadRecord } from '../../records/bad-record.js';
import { mentionsIn } from '../../records/extract-indicators.js';
import { textOf } from '../../records/field-readers.js';
import type { Observable } from '../../records/observable.js';
import type { IndicatorRecord, Report } from '../../records/sighting.js';
import {
  isShareable,
  markingIn,
  markingOfField,
  markingOfLine,
  strictest,
} from '../../records/tlp.js';
import { DateReader } from '../common/dates.js';
import { type Origin, OTHER_TYPE, type Skip } from '../common/feed-format.js';
import {
  confidenceOf,
  linkTo,
  NO_INDICATOR,
  portsOf,
  referenceOf,
  tagsOf,
  toRecord,
  urlOf,
} from '../common/indicator-parts.js';
import { type Column, holdsValues, type Role } from './columns.js';
import { FILE_NAME, IN_COMMENT, IN_UNUSED_COLUMN, skipValuesIn, valuesInCell } from './values.js';

/** A file name can look like a domain (invoice.zip), and other hashes like those that we keep. */
const UNKEPT_TYPE =
  /e-?mail|(file|path).?_?(name|path)$|mutex|regi?s|regkey|imphash|ja3|x509|^link$|^text$|comment|description|user.?agent/i;

const CONFIDENCE_WORDS = new Map([
  ['low', 15],
  ['medium', 50],
  ['high', 85],
]);

/** Such a column often holds a kind of threat, so only these words in it are markings. */
const HANDLING_COLUMN = /classif|sharing|handling|sensitiv|distribution/i;
const RESTRICTIVE_WORD = /^(red|amber|green|confidential|secret|restricted|internal|do not share)/i;

type Cell = Column & { text: string };

/** Reads the rows of one table, or the objects of one JSON file. No value in them goes uncounted. */
export class RowReader {
  private readonly dates: DateReader;

  constructor(
    head: string,
    private readonly skip: Skip,
    private readonly origin: Origin,
  ) {
    this.dates = new DateReader(head);
  }

  read(columns: Column[], texts: string[]): IndicatorRecord[] {
    const cells = texts
      .map((text, at): Cell => ({ name: `column ${at + 1}`, ...columns[at], text: text.trim() }))
      .filter(({ text }) => text !== '');
    const get = (role: Role): string | undefined => cells.find((cell) => cell.role === role)?.text;
    if (!cells.some((cell) => holdsValues(cell) && mentionsIn(cell.text).length > 0)) {
      // A heading or a footer marks the whole file. A row of a type that is not kept marks only itself.
      const remarks =
        cells.length === 1 ? cells : get('type') ? [] : cells.filter(({ role }) => role !== 'tlp');
      for (const { text } of remarks)
        this.origin.mark(cells.length === 1 ? markingOfLine(text) : markingIn([text]));
      this.countOthers(cells);
      throw new BadRecord(UNKEPT_TYPE.test(get('type') ?? '') ? OTHER_TYPE : NO_INDICATOR);
    }
    if (UNKEPT_TYPE.test(get('type') ?? '')) throw new BadRecord(OTHER_TYPE);
    const report = this.reportOf(cells, get);
    const values = cells.filter(holdsValues).flatMap((cell) => this.valuesIn(cell, get('type')));
    this.countOthers(cells);
    return values.map((value) => toRecord(value, report));
  }

  private valuesIn({ text, role }: Cell, type = ''): Observable[] {
    const isUrl = /^ur[il]s?$/i.test(type);
    return valuesInCell(text, this.skip).flatMap((found) => {
      if (found.type === 'domain' && /^(files?|attachment)$/i.test(type)) {
        this.skip(FILE_NAME);
        return [];
      }
      const isHost = found.type === 'ip' || found.type === 'domain';
      if (!isHost || !(isUrl || role === 'url')) return found;
      const host = found.value.includes(':') ? `[${found.value}]` : found.value;
      return urlOf(found.port ? `${host}:${found.port}` : host);
    });
  }

  /** Of two columns with one role the first is used, but all markings and tags are. */
  private countOthers(cells: Cell[]): void {
    const roles = new Set<Role>();
    for (const { name, role, text } of cells.filter((cell) => !holdsValues(cell))) {
      if (!role || roles.has(role)) {
        this.origin.noteUnused(name.slice(0, 100));
        skipValuesIn(text, IN_UNUSED_COLUMN, this.skip);
      } else if (role !== 'reference') {
        skipValuesIn(text, IN_COMMENT, this.skip);
      }
      if (role && role !== 'tlp' && role !== 'tags') roles.add(role);
    }
  }

  private reportOf(cells: Cell[], get: (role: Role) => string | undefined): Report {
    const kinds = ['cve', 'malware', 'actor', 'ransomware'] as const;
    const tags = cells.filter(({ role }) => role === 'tags').map(({ text }) => text);
    const tlp = strictest(cells.map(markingOfCell));
    return {
      ...this.datesOf(get, tlp),
      confidence: this.confidenceIn(get('confidence')),
      inert: /^(false|0|no)$/i.test(get('detect') ?? '') ? 'not for detection' : undefined,
      tlp,
      title: textOf(get('title')),
      reference: referenceOf(get('reference')?.split(/,? /, 1)[0]),
      ports: portsOf(get('port')),
      tags: tagsOf(tags.join()),
      links: kinds.flatMap((kind) => tagsOf(get(kind)).flatMap((name) => linkTo(kind, name))),
    };
  }

  private datesOf(get: (role: Role) => string | undefined, tlp: Report['tlp']): Report {
    try {
      return {
        firstSeen: this.dates.read(get('firstSeen')),
        lastSeen: this.dates.read(get('lastSeen')),
        validUntil: this.dates.read(get('validUntil')),
      };
    } catch (error) {
      // Skipping the row would lose its marking, and another row may list the same value without.
      if (!(error instanceof BadRecord) || isShareable(tlp)) throw error;
      this.origin.warn('a restricted row was stored without its dates, which cannot be read');
      return {};
    }
  }

  /** A word, a percentage, or a fraction such as 0.8. */
  private confidenceIn(text: string | undefined): number | undefined {
    if (text === undefined) return undefined;
    const plain = text.normalize('NFKC').replace(',', '.').replace(/ ?%$/, '');
    const isFraction = /^(0?\.\d+|1\.0+)$/.test(plain) && !text.endsWith('%');
    const found =
      CONFIDENCE_WORDS.get(text.toLowerCase()) ??
      confidenceOf(isFraction ? Number(plain) * 100 : plain);
    if (found === undefined) {
      this.origin.warn('a confidence that is not low, medium, high or 0 to 100 was left out');
    }
    return found;
  }
}

function markingOfCell({ name, role, text }: Cell): Report['tlp'] {
  const isMarking =
    role === 'tlp' ||
    (!role && HANDLING_COLUMN.test(name) && RESTRICTIVE_WORD.test(text)) ||
    // A table with no header has nothing else to tell its marking by.
    (!role && /^column \d+$/.test(name) && /^(red|amber(\+strict)?)$/i.test(text));
  return isMarking ? markingOfField(text) : markingIn([text]);
}
