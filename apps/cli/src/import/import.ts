import { importFiles, type ImportSink } from '#intel-reader';
import { Lifetime, Settings } from '#platform';
import { openStore } from './open-store.js';
import { Progress } from '../checking/progress.js';
import { importInThread, isLarge } from './reader-thread.js';
import { describeReport, describeTotals } from './report.js';

/** Returns whether every feed was loaded, and there was at least one. */
export function runImport(paths: string[], { exclude }: { exclude?: string[] }): Promise<boolean> {
  return Lifetime.run(async (lifetime) => {
    const settings = new Settings(process.env);
    const read = (await isLarge(paths)) ? importInThread : importFiles;
    const opening = openStore(settings, lifetime);
    // Reading starts while the store opens. If that fails, the first write says so.
    opening.catch(() => undefined);
    const sink: ImportSink = { write: async (batch) => (await opening).write(batch) };
    const progress = new Progress();
    const totals = { imported: 0, ignored: 0, failed: 0 };
    const onProgress = (file: string, step: string, records: number): void =>
      progress.show(() => `${file}: ${step}, ${records.toLocaleString('en')} records`);

    for await (const report of read(paths, { sink, exclude, onProgress })) {
      totals[report.outcome]++;
      progress.clear();
      console[report.outcome === 'failed' ? 'error' : 'log'](describeReport(report));
    }

    const store = await opening;
    if (totals.imported > 0) {
      progress.show(() => 'Refreshing scores', { now: true });
      await store.settle();
      progress.clear();
    }
    const succeeded = totals.imported > 0 && totals.failed === 0;
    console[succeeded ? 'log' : 'error'](describeTotals(totals));
    return succeeded;
  });
}
