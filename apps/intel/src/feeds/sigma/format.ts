import { storableText } from '#contracts';
import { parseYaml, wholeText } from '../../files/whole.js';
import { BadRecord } from '../../records/bad-record.js';
import { type Document, documents } from '../../records/document.js';
import {
  cveIdsOf,
  fieldsOf,
  required,
  techniqueIdOf,
  textOf,
  textsOf,
  timeOf,
} from '../../records/field-readers.js';
import { type FeedFormat, NO_CVE, readOrSkip } from '../common/feed-format.js';

const MAX_RULE_CHARS = 200_000;

/** Only the rules that are tagged with a CVE are kept. */
export const sigmaRule: FeedFormat = {
  name: 'Sigma',

  recognises: (head) => [/^title:/m, /^logsource:/m, /^detection:/m].every((key) => key.test(head)),

  async *read(file, skip, { name }) {
    const text = storableText(await wholeText(file)).replaceAll('\r\n', '\n');
    const record = readOrSkip(() => readRule(text, name), skip);
    if (record) yield documents('sigma', 'sigma-rule', [record]);
  },
};

function readRule(text: string, path: string): Document<'sigma-rule'> {
  if (!/\bcve\.\d{4}/i.test(text)) throw new BadRecord(NO_CVE);
  if (text.length > MAX_RULE_CHARS) throw new BadRecord(`over ${MAX_RULE_CHARS} characters`);
  if (/\n---/.test(text.slice(text.search(/^title:/m))))
    throw new BadRecord('several rules in one file');
  const rule = fieldsOf(parseYaml(text));
  const id = required(textOf(rule.id), 'rule id');
  const tags = textsOf(rule.tags);
  const cves = cveIdsOf(tags.map((tag) => tag.replace(/^cve\.(\d{4})[.-]/i, 'CVE-$1-')));
  if (cves.length === 0) throw new BadRecord(NO_CVE);

  const asOf = timeOf(textOf(rule.modified ?? rule.date)?.replaceAll('/', '-'));
  const status = textOf(rule.status);
  if (status === 'deprecated' || status === 'unsupported') return { id, asOf, body: null };
  return {
    id,
    asOf,
    body: {
      title: required(textOf(rule.title), 'title'),
      author: textOf(rule.author, 1000) ?? 'SigmaHQ',
      status,
      level: textOf(rule.level),
      cves,
      techniques: tags.flatMap((tag) => techniqueIdOf(tag) ?? []),
      url: linkTo(id, path),
      needsValues: /\|expand\b/.test(text),
      text,
    },
  };
}

function linkTo(id: string, path: string): string {
  const within = /(?:^|\/)(rules[\w-]*\/[\w./-]{1,500})$/.exec(path.replaceAll('\\', '/'))?.[1];
  return within
    ? `https://github.com/SigmaHQ/sigma/blob/master/${within}`
    : `https://github.com/search?type=code&q=repo%3ASigmaHQ%2Fsigma+${encodeURIComponent(id)}`;
}
