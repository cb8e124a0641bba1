import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { randomBase62 } from '../common/ids.js';
import { messageOf, StartError } from '../common/start-error.js';
import { syncPath } from './disk.js';
import { type FolderLock, lockFolder } from './folder-lock.js';

const SECRETS_FILE = 'secrets.json';
const SERVER_FILE = 'server.json';

const Secrets = z.object({
  BARTIZAN_SECRET: z.string().optional(),
  BARTIZAN_SECOND_SECRET: z.string().optional(),
  BARTIZAN_ADMIN_KEY: z.string(),
});
type Secrets = z.infer<typeof Secrets>;

/** How the command line reaches the server that holds the folder. */
const RunningServer = z.object({ pid: z.number(), url: z.string(), token: z.string() });
export type RunningServer = z.infer<typeof RunningServer>;

/** The home of the embedded database, held by one process at a time. */
export class DataFolder {
  private constructor(
    readonly path: string,
    private readonly lock: FolderLock,
  ) {}

  /** Returns null when another process holds the folder. */
  static async take(path: string): Promise<DataFolder | null> {
    try {
      await mkdir(path, { recursive: true, mode: 0o700 });
      const lock = await lockFolder(path);
      if (!lock) return null;
      await rm(join(path, SERVER_FILE), { force: true });
      return new DataFolder(path, lock);
    } catch (error) {
      throw new StartError(`Cannot use BARTIZAN_DATA_DIR (${path}): ${messageOf(error)}`);
    }
  }

  static async serverOf(path: string): Promise<RunningServer | null> {
    return readJson(join(path, SERVER_FILE), RunningServer).catch(() => null);
  }

  static async inUseError(path: string): Promise<StartError> {
    const server = await DataFolder.serverOf(path);
    const holder = server
      ? `the server at ${server.url} (process ${server.pid})`
      : 'another Bartizan process';
    return new StartError(
      `The data folder ${path} is in use by ${holder}. Stop it, or set BARTIZAN_DATA_DIR.`,
    );
  }

  get secretsFile(): string {
    return join(this.path, SECRETS_FILE);
  }

  async hasSecret(): Promise<boolean> {
    return (await this.storedSecrets())?.BARTIZAN_SECRET !== undefined;
  }

  /**
   * Generated on the first start and kept from then on. While the operator gives the secret, none is
   * generated, as a later start would take that one for the secret of the data.
   */
  async secrets({ isSecretGiven = false } = {}): Promise<Secrets> {
    const stored = await this.storedSecrets();
    if (stored && (stored.BARTIZAN_SECRET || isSecretGiven)) return stored;
    const secrets = {
      ...(!isSecretGiven && { BARTIZAN_SECRET: newSecret() }),
      BARTIZAN_ADMIN_KEY: stored?.BARTIZAN_ADMIN_KEY ?? randomBase62(40),
    };
    await writePrivate(this.secretsFile, secrets);
    return secrets;
  }

  /** Makes a new secret and keeps the old one beside it. A rotation that was cut off goes on. */
  async startRotation(): Promise<Secrets> {
    const old = await this.secrets();
    if (old.BARTIZAN_SECOND_SECRET) return old;
    const both = {
      ...old,
      BARTIZAN_SECRET: newSecret(),
      BARTIZAN_SECOND_SECRET: old.BARTIZAN_SECRET,
    };
    await writePrivate(this.secretsFile, both);
    return both;
  }

  async endRotation(): Promise<void> {
    const { BARTIZAN_SECOND_SECRET: old, ...kept } = await this.secrets();
    await writePrivate(this.secretsFile, kept);
  }

  announce(server: RunningServer): Promise<void> {
    return writePrivate(join(this.path, SERVER_FILE), server);
  }

  async close(): Promise<void> {
    await rm(join(this.path, SERVER_FILE), { force: true });
    await this.lock.release();
  }

  private async storedSecrets(): Promise<Secrets | null> {
    if (!existsSync(this.secretsFile)) return null;
    return readJson(this.secretsFile, Secrets).catch(() => {
      throw new StartError(`${this.secretsFile} is damaged. Restore it from a backup.`);
    });
  }
}

function newSecret(): string {
  return randomBase62(48);
}

async function readJson<T>(file: string, shape: z.ZodType<T>): Promise<T> {
  return shape.parse(JSON.parse((await readFile(file, 'utf8')).trim()));
}

async function writePrivate(file: string, content: object): Promise<void> {
  const draft = `${file}.new`;
  await writeFile(draft, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(draft, file);
  syncPath(dirname(file));
}
