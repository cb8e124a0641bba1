import { jsonRecords } from '../../files/json.js';
import type { TextFile } from '../../files/text.js';
import { wholeJson } from '../../files/whole.js';
import { exploitClaims } from '../common/exploit-parts.js';
import type { FeedFormat, Skip } from '../common/feed-format.js';
import { cveIdsOf, fieldsOf, listOf } from '../../records/field-readers.js';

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
    for await (const module of await modulesIn(file, skip)) {
      cveIds.push(...cveIdsOf(listOf(fieldsOf(module).references)));
    }
    yield exploitClaims('metasploit', 'weaponised', cveIds);
  },
};

async function modulesIn(file: TextFile, skip: Skip): Promise<AsyncIterable<unknown> | unknown[]> {
  const isKeyed = /^\s*\{\s*"[^"]+"\s*:\s*\{/.test(file.head);
  return isKeyed
    ? Object.values(fieldsOf(await wholeJson(file, MAX_CHARS)))
    : jsonRecords(file, skip);
}
