import { jsonRecords } from '../../files/json.js';
import type { TextFile } from '../../files/text.js';
import { wholeJson } from '../../files/whole.js';
import { exploitClaims } from '../common/exploit-parts.js';
import type { FeedFormat, Skip } from '../common/feed-format.js';
import {
  addTo,
  cveIdsOf,
  type Fields,
  fieldsOf,
  listOf,
  textOf,
  textsOf,
} from '../../records/field-readers.js';

/** db/modules_metadata_base.json has 10 MB, and grows. */
const MAX_CHARS = 64 * 2 ** 20;

/** The framework's own index, which is keyed by module, or its modules one to a line. */
export const metasploitModules: FeedFormat = {
  name: 'Metasploit',

  recognises: (head) =>
    /^\s*[[{]/.test(head) &&
    /"fullname"\s*:\s*"(exploit|auxiliary|post)\//.test(head) &&
    /"references"\s*:/.test(head),

  async *read(file, skip) {
    const cveIds: string[] = [];
    const names = new Map<string, string[]>();
    for await (const module of await modulesIn(file, skip)) {
      const fields = fieldsOf(module);
      const own = cveIdsOf(listOf(fields.references));
      cveIds.push(...own);
      // Of a module for several CVEs, the first is the one that it is about.
      if (own[0]) for (const name of namesOf(fields)) addTo(names, own[0], name);
    }
    yield exploitClaims('metasploit', 'weaponised', cveIds, names);
  },
};

/** Brackets in a title also hold platforms and methods, so only words that are made like a name count. */
const NAME_IN_TITLE =
  /\((?:via |aka )?([A-Z][A-Za-z\d]{2,20}(?:[bB]leed|[sS]hock|(?<!Power)Shell|geddon\d?))\)/;

function namesOf({ name, notes }: Fields): string[] {
  const inTitle = NAME_IN_TITLE.exec(textOf(name) ?? '')?.[1];
  const stated = textsOf(fieldsOf(notes).AKA).filter((one) => /^[A-Z][\w -]{2,30}$/.test(one));
  return [...(inTitle ? [inTitle] : []), ...stated];
}

async function modulesIn(file: TextFile, skip: Skip): Promise<AsyncIterable<unknown> | unknown[]> {
  const isKeyed = /^\s*\{\s*"[^"]+"\s*:\s*\{/.test(file.head);
  return isKeyed
    ? Object.values(fieldsOf(await wholeJson(file, MAX_CHARS)))
    : jsonRecords(file, skip);
}
