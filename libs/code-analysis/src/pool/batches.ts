import { randomUUID } from 'node:crypto';
import type { TaskFailed, WorkerPool } from '#workers';
import { type FileReport, unread } from '../conclusions/file-report.js';
import type { ProjectRequest } from '../findings/finding.js';
import type { TeamRules } from '../libraries/team-rules.js';

/** Neighbours import the same files, so they go to one thread, which parses those once. */
const BATCH_SIZE = 32;

export interface Batch {
  /** A thread keeps what it has parsed for as long as this stays the same. */
  scanId: string;
  /** With NUL between them, as one string is much quicker to hand to a thread than many. */
  allPaths: string;
  paths: string[];
  teamRules?: TeamRules;
}

/** Has the threads analyse files of one project. */
export class Batches {
  private readonly shared: Omit<Batch, 'paths'>;
  private done = 0;
  private total = 0;

  constructor(
    private readonly pool: WorkerPool,
    { paths, teamRules }: ProjectRequest,
    private readonly onProgress?: (done: number, total: number) => void,
  ) {
    this.shared = { scanId: randomUUID(), allPaths: paths.join('\0'), teamRules };
  }

  async inspect(paths: string[]): Promise<FileReport[]> {
    this.total += paths.length;
    const count = Math.ceil(paths.length / BATCH_SIZE);
    const batches = Array.from({ length: count }, (_, at) =>
      paths.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
    );
    const reports = batches.map(async (batch) => {
      const some = await this.run(batch);
      this.onProgress?.((this.done += batch.length), this.total);
      return some;
    });
    return (await Promise.all(reports)).flat();
  }

  /** One file that stops a thread must not take the others of its batch with it. */
  private async run(paths: string[]): Promise<FileReport[]> {
    try {
      return await this.pool.run<FileReport[]>('scanBatch', { ...this.shared, paths });
    } catch (error) {
      if (paths.length === 1)
        return paths.map((path) => unread(path, (error as TaskFailed).message));
      return (await Promise.all(paths.map((path) => this.run([path])))).flat();
    }
  }
}
