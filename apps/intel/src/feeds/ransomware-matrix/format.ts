import { basename } from 'node:path';
import type { Profile } from '../../records/document-bodies.js';
import { documents } from '../../records/document.js';
import { linesOf } from '../../files/text.js';
import { nameKey } from '../../records/group-names.js';
import type { FeedFormat } from '../common/feed-format.js';
import { cveIdsOf, textsOf } from '../../records/field-readers.js';

const HEADER = /^\|.*CVE\(s\).*Ransomware Group\(s\)/m;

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
        if (cves.length === 0) skip('no valid CVE id');
        else for (const named of cell('Ransomware Group(s)').split(',')) note(groups, named, cves);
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
function note(groups: Map<string, Profile>, named: string, cves: string[]): void {
  const [name, ...aliases] = textsOf(named.replace(/[*+]/g, '').split(/[/()]/));
  if (!name) return;
  const type = /[*+]/.test(named) ? 'actor' : 'ransomware';
  const before = groups.get(nameKey(name)) ?? { type, name, aliases, extorts: true };
  groups.set(nameKey(name), { ...before, cves: cveIdsOf([...(before.cves ?? []), ...cves]) });
}
