import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Offer } from '#agent-analysis';
import { replaceFile } from '../advisories/cache.js';
import { UserError } from '../checking/exit.js';
import { readText } from '../checking/read.js';
import type { Inspected } from './connect.js';

/** The approved definitions, by each server's key. */
export type Lock = Map<string, Offer>;

const MAX_BYTES = 64 * 2 ** 20;

const Definitions = z.array(z.looseObject({ name: z.string() }));
const LockFile = z.object({
  version: z.literal(1),
  servers: z.record(
    z.string(),
    z.object({
      instructions: z.string().optional(),
      tools: Definitions,
      prompts: Definitions.optional(),
      resources: Definitions.optional(),
    }),
  ),
});

/** Null if there is none yet. A damaged one is an error, as writing it again would approve anything. */
export async function readLock(path: string): Promise<Lock | null> {
  if (!existsSync(path)) return null;
  try {
    const content = JSON.parse(await readText(path, MAX_BYTES)) as z.infer<typeof LockFile>;
    LockFile.parse(content);
    return new Map(Object.entries(content.servers));
  } catch {
    throw new UserError(
      `${path} is not a lock that this release can read. Restore it, or delete it to start again.`,
    );
  }
}

export const isKnown = ({ status }: Inspected): boolean =>
  status === 'listed' || status === 'given';

/** A server that the lock lacks has had nothing approved. */
export function withApproved(one: Inspected, lock: Lock): Inspected {
  if (!isKnown(one)) return one;
  return { ...one, server: { ...one.server, approved: lock.get(one.key) ?? { tools: [] } } };
}

/** A server that was not listed this time keeps what the lock had. */
export async function writeLock(
  path: string,
  all: Inspected[],
  earlier: Lock | null,
): Promise<void> {
  const lock = new Map(earlier);
  for (const { key, server } of all.filter(isKnown)) {
    const { instructions, tools, prompts, resources } = server;
    // Plain resources are the server's data, such as the names of files.
    lock.set(key, {
      instructions,
      tools,
      prompts,
      resources: resources?.filter((one) => one.uriTemplate),
    });
  }
  const content = { version: 1, servers: Object.fromEntries(lock) };
  await replaceFile(path, `${JSON.stringify(content, null, 2)}\n`);
  console.error(`Recorded the definitions in ${path}.`);
}
