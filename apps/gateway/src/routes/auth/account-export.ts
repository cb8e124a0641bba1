import {
  type AccountCaller,
  exportRowsOf,
  getEvidenceFile,
  type RowsPage,
  type RowsRequest,
  STORING_SERVICES,
  visibilityOf,
} from '#contracts';
import type { Bus } from '#platform';
import { readLog } from '../../audit/read-log.js';
import { type ArchivedFile, pathPart } from '../../http/archive.js';

type PageAfter = (after: RowsRequest['after']) => Promise<RowsPage>;
type FileRow = { account_id: string; assessment_id: string; id: string };

/** A file for each table. `onPage` sees the rows as they pass. */
async function* tablesOf(
  pageAfter: PageAfter,
  onPage: (page: RowsPage) => void,
): AsyncGenerator<ArchivedFile> {
  let page = await pageAfter(null);
  async function* rowsOf(table: string): AsyncGenerator<string> {
    for (; page.table === table; page = await pageAfter(page.next)) {
      onPage(page);
      yield `${page.lines.join('\n')}\n`;
    }
  }
  while (page.next) yield { path: `tables/${page.table}.ndjson`, content: rowsOf(page.table) };
}

/** All that the accounts own, without credentials. With no caller, it is for the admin. */
export async function* accountFiles(
  bus: Bus,
  accountIds: string[],
  caller?: AccountCaller,
): AsyncGenerator<ArchivedFile> {
  const visibility = caller ? visibilityOf(caller) : 'live';
  const attached: FileRow[] = [];
  const noteFiles = ({ table, lines }: RowsPage): void => {
    if (table === 'posture.evidence_files')
      attached.push(...lines.map((line) => JSON.parse(line) as FileRow));
  };
  for (const service of STORING_SERVICES) {
    yield* tablesOf(
      (after) => bus.send(exportRowsOf(service), { accountIds, visibility, after }),
      noteFiles,
    );
  }
  for (const { account_id: accountId, assessment_id: id, id: fileId } of attached) {
    const { name, base64 } = await bus.send(getEvidenceFile, { accountId, id, fileId });
    yield { path: `evidence/${fileId}-${pathPart(name)}`, content: Buffer.from(base64, 'base64') };
  }
  for (const accountId of accountIds) {
    // A parent reads its tenants' logs as it does when it acts within them.
    const reader =
      caller && accountId !== caller.accountId ? { ...caller, accountId, viaParent: true } : caller;
    yield {
      path: `audit/${accountId}.ndjson`,
      content: readLog(bus, { accountId, caller: reader }),
    };
  }
}
