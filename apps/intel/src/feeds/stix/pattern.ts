// Takes from a STIX pattern the values that are bad each on its own.
import { BadRecord } from '../../records/bad-record.js';
import type { Observable } from '../../records/observable.js';
import { OTHER_TYPE } from '../common/feed-format.js';
import { observableOf, urlOf } from '../common/indicator-parts.js';

const STRING = /'(?:\\.|[^'\\])*'/g;
const COMPARISON =
  /([a-z][\w-]{0,60}:[\w.[\]*§-]{1,200})\s*(NOT\s+)?(!?=|[<>]=?|[A-Z]+)\s*(\([^)]*\)|[§\w.]+)/g;

const HASH = /^(file|artifact):hashes\.(md5|sha-?1|sha-?256)$/i;
const ADDRESS =
  /^((ipv[46]-addr|domain-name|(x-opencti-)?hostname):value|network-traffic:(dst|src)_ref\.value|domain-name:resolves_to_refs\[.\]\.value)$/;
const DETAIL =
  /^network-traffic:((dst|src)_(ref\.type|port)|protocols.*)$|^domain-name:resolves_to_refs/;

interface Comparison {
  path: string;
  /** Empty unless it asks for equality. */
  values: string[];
}

export function observablesIn(pattern: string): Observable[] {
  // Strings are set aside first, so that nothing in them is taken for syntax.
  const strings: string[] = [];
  const skeleton = pattern.replace(
    STRING,
    (text) => `§${strings.push(text.slice(1, -1).replace(/\\(.)/g, '$1')) - 1}`,
  );
  const restore = (text: string): string =>
    text.replace(/§(\d+)/g, (_, at: string) => strings[Number(at)] ?? '');
  const comparisons = [...skeleton.matchAll(COMPARISON)].map(
    ([, path = '', negated, operator, operand = '']): Comparison => ({
      path: restore(path),
      values:
        !negated && ['=', 'IN'].includes(operator ?? '')
          ? (operand.match(/§\d+|\d+/g) ?? []).map(restore)
          : [],
    }),
  );

  const hashes = comparisons.filter(({ path }) => HASH.test(path));
  const network = comparisons.filter(({ path }) => ADDRESS.test(path) || path === 'url:value');
  // "This host and that path" does not make the host bad. A hash needs no further condition.
  const conditions = comparisons.filter(({ path }) => !DETAIL.test(path));
  const isCompound = conditions.length > 1 && /\b(AND|FOLLOWEDBY)\b/.test(skeleton);
  const usable = isCompound ? hashes : [...hashes, ...network];
  const port = Number(comparisons.find(({ path }) => path.endsWith('dst_port'))?.values[0]);

  const found = usable.flatMap(({ path, values }) =>
    values.map((value) => (path === 'url:value' ? urlOf(value) : observableOf(value))),
  );
  if (found.length > 0)
    return found.map((one) => (port > 0 && port < 65_536 ? { ...one, port } : one));
  throw new BadRecord(
    network.length + hashes.length > 0 ? 'a pattern that no single value fulfils' : OTHER_TYPE,
  );
}
