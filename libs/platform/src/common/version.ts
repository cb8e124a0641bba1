import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of package.json, from dist/libs/platform/src/common. */
export const PACKAGE_ROOT = join(import.meta.dirname, '../../../../..');

export function productVersion(): string {
  const manifest = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}
