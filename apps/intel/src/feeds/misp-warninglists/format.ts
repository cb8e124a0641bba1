import { WarningList } from '../../records/document-bodies.js';
import { documents } from '../../records/document.js';
import { BadFile } from '../../files/bad-file.js';
import { wholeJson } from '../../files/whole.js';
import type { FeedFormat } from '../common/feed-format.js';
import { fieldsOf, listOf, textOf } from '../../records/field-readers.js';

/** A list is stored as one record. */
const MAX_ENTRIES = 200_000;

export const mispWarningList: FeedFormat = {
  name: 'MISP warning list',

  // The keys are in alphabetical order, so those after a long `list` are not in the head.
  recognises: (head) =>
    /^\s*\{/.test(head) &&
    /"list"\s*:\s*\[/.test(head) &&
    /"matching_attributes"\s*:\s*\[|^\s*\{\s*"description"\s*:\s*"(\\.|[^"\\])*"\s*,\s*"list"\s*:\s*\[\s*"/.test(
      head,
    ),

  async *read(file) {
    const list = fieldsOf(await wholeJson(file));
    const name = textOf(list.name);
    const match = WarningList.shape.match.safeParse(list.type).data;
    if (!name || !match)
      throw new BadFile('it is no named warning list of the type cidr, hostname or string');
    const entries = listOf(list.list).flatMap((entry) => textOf(entry, 300) ?? []);
    if (entries.length > MAX_ENTRIES) throw new BadFile(`it has over ${MAX_ENTRIES} entries`);
    const version = Number(list.version) || 0;
    yield documents('misp-warninglists', 'warning-list', [
      { id: name, version, body: { name, match, entries } },
    ]);
  },
};
