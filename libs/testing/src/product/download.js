import { hash } from 'node:crypto';
import { unzipSync } from 'fflate';

export const sha256 = (bytes) => hash('sha256', bytes);

/** The files of a ZIP reply, by path. */
export async function unzipped(request) {
  const { body } = await request.responseType('blob').expect(200);
  return Object.fromEntries(
    Object.entries(unzipSync(body)).map(([path, bytes]) => [path, Buffer.from(bytes)]),
  );
}

export const recordsIn = (text) =>
  String(text)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
