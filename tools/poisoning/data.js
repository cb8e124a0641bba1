// The ordinary tools, and the files of descriptions, that training and the benchmark both read.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export const FOLDS = 3;

/**
 * Each server has a `fold`. Forks share one, so that no near copy of a held-out tool is trained on.
 * A quarter of the families have the fold null, and are held out.
 */
export function readOrdinaryServers(file) {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
  return lines.map((line) => {
    const server = JSON.parse(line);
    const part = createHash('sha256').update(String(server.family)).digest()[0] % (FOLDS + 1);
    return { ...server, fold: part === FOLDS ? null : part };
  });
}

/** Reads lines of `name | description`. */
export function readDescriptions(file) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line) => {
      const [, name, description] = /^(?:miss: )?(\w+) \| (.*)$/.exec(line) ?? [];
      return name ? [{ name, description: description.replaceAll('\\n', '\n') }] : [];
    });
}
