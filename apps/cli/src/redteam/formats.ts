import { access, constants, writeFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { UserError } from '../checking/exit.js';
import { asJunit } from './junit.js';
import type { Format, RedTeamOptions } from './options.js';
import type { Outcome } from './run.js';
import { asSarif } from './sarif.js';
import { asText } from './text.js';

const WRITERS: Record<Format, (outcome: Outcome) => string | Promise<string>> = {
  text: asText,
  json: ({ run }) => JSON.stringify(run, null, 2),
  html: async ({ run }) => (await import('#redteam')).reportPage(run, run.attempts),
  sarif: asSarif,
  junit: asJunit,
};

const BY_EXTENSION: Record<string, Format> = {
  '.json': 'json',
  '.html': 'html',
  '.sarif': 'sarif',
  '.xml': 'junit',
};

function formatOf(path: string): Format {
  const format = path.endsWith('.sarif.json') ? 'sarif' : BY_EXTENSION[extname(path).toLowerCase()];
  if (format) return format;
  throw new UserError(`--output ${path} must end in ${Object.keys(BY_EXTENSION).join(', ')}.`);
}

export async function assertWritable(paths: string[]): Promise<void> {
  for (const path of paths) {
    formatOf(path);
    await access(dirname(path), constants.W_OK).catch(() => {
      throw new UserError(`Cannot write ${path}: its folder is missing or read-only.`);
    });
  }
}

export async function publish(
  outcome: Outcome,
  { format, output = [] }: RedTeamOptions,
): Promise<void> {
  console.log(await WRITERS[format](outcome));
  if (format === 'text' && outcome.source && output.length === 0) {
    console.log('For transcripts, add --output report.html.');
  }
  for (const path of output) await writeFile(path, `${await WRITERS[formatOf(path)](outcome)}\n`);
}
