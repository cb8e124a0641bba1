import { importFiles } from '#intel-reader';
import { serverStore } from '../../../../dist/apps/cli/src/import/stores.js';
import { fileWith } from '../builders/feed-files.js';

/** Imports a file's content as `bartizan import` does through a server, without a process to start. */
export function importer(urlOf, adminKey) {
  return async (content, name) => {
    const sink = serverStore({ url: urlOf(), token: adminKey });
    for await (const report of importFiles([fileWith(content, name)], { sink })) {
      if (report.outcome !== 'imported') throw new Error(report.reason);
    }
    await sink.settle();
  };
}
