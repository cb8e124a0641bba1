// Decides which of the values in a line or cell are indicators, and counts the others with a reason.
import { type Mention, mentionsIn } from '../../records/extract-indicators.js';
import { type Observable, readObservable, refang } from '../../records/observable.js';
import { OTHER_TYPE, type Skip } from '../common/feed-format.js';
import { NO_INDICATOR } from '../common/indicator-parts.js';

export const IN_COMMENT = 'a value in a comment or remark';
export const IN_UNUSED_COLUMN = 'a value in a column that is not used';

export const FILE_NAME = 'a file name';

const REASONS: Record<Mention['kind'], string> = {
  value: NO_INDICATOR,
  malformed: NO_INDICATOR,
  email: OTHER_TYPE,
  'other hash': OTHER_TYPE,
  range: 'a range of addresses',
  'file name': FILE_NAME,
};

const SINKHOLE = /^\s*(0\.0\.0\.0|127\.0\.0\.1|::1?)\s+(?=[^\s#])/;
const COMMENT = /\s(#|\/\/|;\s)|(?<!\/\S*)#/;
const LABEL = /([\p{L}\p{N}_-]+)["')*\s]*[:=]["'([{<*\s]*$/u;
/** AsciiDoc puts a link's label in brackets after it. */
const LABELLED_LINK = /^\w+:\/\/[^/]+\/[^?[]*\[[^\]]*(\]\W?)?$/;
const CITATION =
  /^(sources?|ref|references?|see|link|report|blog|via|from|by|author|credit|more|info|contact|homepage|licen[cs]e)$/i;

export function isComment(line: string): boolean {
  return /^\s*("?#|\/\/|;|!|$)/.test(line);
}

/** Counts whatever looks like an indicator in a text that is not read for them. */
export function skipValuesIn(text: string, reason: string, skip: Skip): void {
  for (const { observable } of mentionsIn(text)) if (observable) skip(reason);
}

export function isName({ type }: Observable): boolean {
  return type === 'domain' || type === 'url';
}

/** Words lead up to it, other than a label such as `c2:` or `dst=`. */
function followsProse(before: string): boolean {
  const label = LABEL.exec(before.slice(-80))?.[1];
  if (label) return CITATION.test(label);
  return /\p{L}/u.test(before.replace(/\b(and|or|ip|ipv[46]|domain|host|url|c2)\b/gi, ''));
}

/**
 * A domain or link in a remark is mostly the report's, as in "203.0.113.5 seen by vendor.example",
 * and blocking it would do harm. One that is defanged is not.
 */
function valuesInText(text: string, skip: Skip): Observable[] {
  const start = COMMENT.exec(text.slice(0, 1000))?.index ?? text.length;
  const values: Observable[] = [];
  let isRemark = false;
  for (const mention of mentionsIn(text.slice(0, start))) {
    const { kind, observable, before, isDefanged } = mention;
    isRemark = followsProse(before) || (isRemark && !LABEL.test(before.slice(-80)));
    const isCited = isRemark || LABELLED_LINK.test(mention.text);
    if (!observable) skip(REASONS[kind]);
    else if (isCited && isName(observable) && !isDefanged) skip(IN_COMMENT);
    else values.push(observable);
  }
  skipValuesIn(text.slice(start), IN_COMMENT, skip);
  return values;
}

/** The address at the start of a hosts file's line is where the names are sent, and no indicator. */
export function valuesInLine(line: string, skip: Skip): Observable[] {
  return valuesInText(line.replace(SINKHOLE, ''), skip);
}

/** A cell's border is certain, so a URL in one may have spaces in its path. */
export function valuesInCell(cell: string, skip: Skip): Observable[] {
  const isOneUrl =
    /^\w+:\/\/[^\s/]+\/\S*[^\s,;/]( [^\s(#-]\S*)+\.\w{2,4}$/.test(cell.slice(0, 1000)) &&
    mentionsIn(cell).length === 1;
  const whole = isOneUrl && readObservable(refang(cell));
  return whole ? [whole] : valuesInText(cell, skip);
}

export function holdsValue(text: string): boolean {
  return valuesInCell(text, () => undefined).length > 0;
}

/** Whether a line is one of a list, and not a sentence that mentions a value. */
export function isListLine(line: string): boolean {
  const [first] = mentionsIn(line.replace(SINKHOLE, '')).filter(({ observable }) => observable);
  if (!first?.observable) return false;
  const isBesideName = !isName(first.observable) && first.before.trim().split(/\s+/).length <= 3;
  return first.isDefanged || isBesideName || !followsProse(first.before);
}
