import { parentPort, workerData } from 'node:worker_threads';
import { ApiError } from '#contracts';
import { importFiles, type ImportOptions, type ImportSink } from '#intel-reader';
import type { FromReader, ToReader } from './reader-thread.js';

const PROGRESS_MS = 100;

const { paths, exclude } = workerData as { paths: string[]; exclude?: string[] };
const post = (message: FromReader): void => parentPort?.postMessage(message);

const waiting = new Map<number, (answer: ToReader) => void>();
parentPort?.on('message', (answer: ToReader) => waiting.get(answer.id)?.(answer));

let batches = 0;

const sink: ImportSink = {
  async write(batch) {
    const id = batches++;
    post({ type: 'batch', id, batch });
    const answer = await new Promise<ToReader>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    if ('refusal' in answer) throw new ApiError('CONFLICT', answer.refusal);
    return answer.counts;
  },
};

let shownAt = 0;

const onProgress: ImportOptions['onProgress'] = (...args) => {
  if (performance.now() - shownAt < PROGRESS_MS) return;
  shownAt = performance.now();
  post({ type: 'progress', args });
};

for await (const report of importFiles(paths, { sink, exclude, onProgress })) {
  post({ type: 'report', report });
}
post({ type: 'done' });
