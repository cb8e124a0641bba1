import { FEED_FORMATS } from '../../../../dist/apps/intel/src/feeds/formats.js';
import { readFile } from '../../../../dist/apps/intel/src/ingest/reading/read-file.js';
import { fileWith } from '#testing/builders/feed-files.js';

/** Reads a file as an import does, and stores nothing. */
export async function read(content, name) {
  const text =
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
  const { spool, formats, counts } = await readFile(fileWith(text, name), {
    formats: FEED_FORMATS,
    onProgress() {},
  });
  const records = [];
  for await (const batch of spool.batches()) records.push(...batch.records);
  return { ...counts, format: [...formats][0], records, values: records.map(({ value }) => value) };
}
