import type { Profile } from '../../records/document-bodies.js';
import { type Document, documents } from '../../records/document.js';
import { JsonArray } from '../../files/json.js';
import { type FeedFormat, readOrSkip } from '../common/feed-format.js';
import { referenceOf } from '../common/indicator-parts.js';
import {
  type Fields,
  fieldsOf,
  listOf,
  proseOf,
  required,
  textOf,
  textsOf,
} from '../../records/field-readers.js';

const TYPES = new Map<string | undefined, Profile['type']>([
  ['ransomware', 'ransomware'],
  ['threat-actor', 'actor'],
  ['malpedia', 'malware'],
]);

function galaxyOf(head: string): string | undefined {
  const [envelope = '', values] = head.split(/"values"\s*:\s*\[/, 2);
  return values !== undefined && /"uuid"\s*:/.test(envelope)
    ? /"type"\s*:\s*"([\w-]+)"/.exec(envelope)?.[1]
    : undefined;
}

/** The clusters that name actors, malware families and ransomware. */
export const mispGalaxy: FeedFormat = {
  name: 'MISP galaxy',

  recognises: (head) => /^\s*\{/.test(head) && TYPES.has(galaxyOf(head)),

  async *read(file, skip) {
    const type = TYPES.get(galaxyOf(file.head)) as Profile['type'];
    const clusters = new JsonArray(file, 'values');
    const records: Document<'profile'>[] = [];
    for await (const cluster of clusters) {
      const record = readOrSkip(() => readCluster(fieldsOf(cluster), type), skip);
      if (record) records.push(record);
    }
    const version = Number(fieldsOf(clusters.envelope).version) || 0;
    yield documents(
      'misp-galaxy',
      'profile',
      records.map((record) => ({ ...record, version })),
    );
  },
};

function readCluster(cluster: Fields, type: Profile['type']): Document<'profile'> {
  const name = required(textOf(cluster.value), 'name');
  const { synonyms, refs } = fieldsOf(cluster.meta);
  const description = proseOf(cluster.description, 1000);
  // Many of Malpedia's families have no description, only articles.
  const articles = listOf(refs).map(String);
  const onRansom = articles.filter((link) => /ransom/i.test(link)).length;
  return {
    id: `${type} ${textOf(cluster.uuid) ?? ''} ${name}`,
    body: {
      type,
      name,
      aliases: textsOf(synonyms),
      description,
      url: referenceOf(articles[0]),
      extorts: /ransom/i.test(`${name} ${description}`) || onRansom * 3 > articles.length,
    },
  };
}
