import { basename } from 'node:path';
import type { Profile } from '../../records/document-bodies.js';
import { documents } from '../../records/document.js';
import { linesOf } from '../../files/text.js';
import { nameKey } from '../../records/group-names.js';
import type { FeedFormat } from '../common/feed-format.js';
import { cveIdsOf, textsOf } from '../../records/field-readers.js';

const HEADER = /^\|.*CVE\(s\).*Ransomware Group\(s\)/m;

/** As in `CVE-2021-44228 ("Log4Shell")`. */
const FLAW_NAME = /\(["“]([\w .-]{3,40})["”]\)/;

/** Markdown tables of products, CVEs and the groups that exploited them. */
export const ransomwareMatrix: FeedFormat = {
  name: 'Ransomware Vulnerability Matrix',

  recognises: (head) => HEADER.test(head),

  async *read(file, skip, { name }) {
    const groups = new Map<string, Profile>();
    let columns: string[] = [];
    for await (const { text } of linesOf(file.chunks)) {
      const cells = text.split('|').map((cell) => cell.trim());
      if (!text.trimStart().startsWith('|')) columns = [];
      else if (HEADER.test(text)) columns = cells;
      else if (columns.length > 0 && !/^[\s|:-]*$/.test(text)) {
        const cell = (column: string): string => cells[columns.indexOf(column)] ?? '';
        // Ids in the column of sources are citations.
        const cves = cveIdsOf(cell('CVE(s)').match(/CVE-\d{4}-\d+/gi) ?? []);
        const flawName = FLAW_NAME.exec(cell('CVE(s)'))?.[1];
        if (cves.length === 0) skip('no valid CVE id');
        else
          for (const named of cell('Ransomware Group(s)').split(','))
            note(groups, named, cves, flawName);
      }
    }
    const page = basename(name).slice(0, 200).toWellFormed();
    yield documents(
      'ransomware-matrix',
      'profile',
      [...groups].map(([key, body]) => ({ id: `${page} ${key}`, body })),
    );
  },
};

/** The matrix marks access brokers and affiliates with `*`, and state-backed actors with `+`. */
function note(
  groups: Map<string, Profile>,
  named: string,
  cves: string[],
  flawName?: string,
): void {
  const [name, ...aliases] = textsOf(named.replace(/[*+]/g, '').split(/[/()]/));
  if (!name) return;
  const type = /[*+]/.test(named) ? 'actor' : 'ransomware';
  const group: Profile = groups.get(nameKey(name)) ?? { type, name, aliases, extorts: true };
  group.cves = cveIdsOf([...(group.cves ?? []), ...cves]);
  if (flawName) (group.cveNames ??= []).push(...cves.map((cve) => ({ cve, name: flawName })));
  groups.set(nameKey(name), group);
}
