import { AiEntry } from '../../records/document-bodies.js';
import { documents } from '../../records/document.js';
import { JsonArray } from '../../files/json.js';
import type { FeedFormat } from '../common/feed-format.js';
import { fieldsOf, textOf, timeOf } from '../../records/field-readers.js';

/** Each entry bears the id of its ATLAS case or technique, which takes its place once loaded. */
export const starterAiThreats: FeedFormat = {
  name: 'Starter set',

  recognises: (head) => /^\s*\{\s*"format"\s*:\s*"bartizan-starter-ai-threats"/.test(head),

  async *read(file, skip) {
    for await (const element of new JsonArray(file, 'threats')) {
      const entry = fieldsOf(element);
      const id = /^AML\.(T|CS)[\d.]+$/.exec(textOf(entry.id) ?? '')?.[0];
      const url = `https://atlas.mitre.org/${id?.startsWith('AML.CS') ? 'studies' : 'techniques'}/${id}`;
      const body = AiEntry.safeParse({ ...entry, url, published: timeOf(entry.published) }).data;
      if (id && body) yield documents('starter', 'ai-entry', [{ id, body }]);
      else skip('not a whole entry');
    }
  },
};
