// What tools/record-release.js has recorded of each release.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

export function recorded(release, name) {
  return gunzipSync(readFileSync(join(import.meta.dirname, release, `${name}.gz`))).toString();
}
