// The largest tools and prompts take seconds to analyse. On the event loop that would pass for a
// frozen replica, and within a transaction Postgres would end it for standing idle.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { DataSource, EntityManager } from 'typeorm';
import { analyseAgent, type Analysis } from '#agent-analysis';
import { overloaded } from '#contracts';
import { currentCallerKey, FairQueue, SHED } from '#platform';

type Agent = Parameters<typeof analyseAgent>[0];

const WORKER = new URL('./agent-worker.js', import.meta.url);
const LARGE_LENGTH = 32_768;

const analysed = new LRUCache<string, Analysis>({ max: 100 });
const threads = new FairQueue({ slots: 2, slotsPerCaller: 1 });
const MAX_WAIT_MS = 20_000;

class NotAnalysedYet extends Error {
  constructor(readonly json: string) {
    super('A large asset was checked outside `withAnalyses`.');
  }
}

export function analysisOf(agent: Agent): Analysis {
  const json = JSON.stringify(agent);
  if (json.length <= LARGE_LENGTH) return analyseAgent(agent);
  const analysis = analysed.get(hash('sha256', json));
  if (!analysis) throw new NotAnalysedYet(json);
  return analysis;
}

/** Work that meets a large asset stops, and runs again once a thread has analysed that. */
export async function withAnalyses<T>(work: () => T | Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof NotAnalysedYet)) throw error;
      const ran = await threads.run(currentCallerKey(), MAX_WAIT_MS, () =>
        analyseInThread(error.json),
      );
      if (ran === SHED) throw overloaded();
    }
  }
}

async function analyseInThread(json: string): Promise<void> {
  const digest = hash('sha256', json);
  if (analysed.has(digest)) return;
  const [analysis] = (await once(new Worker(WORKER, { workerData: json }), 'message')) as [
    Analysis,
  ];
  analysed.set(digest, analysis);
}

/** A transaction that checks an asset. It may be rolled back and run again. */
export function checkingTransaction<T>(
  dataSource: DataSource,
  work: (db: EntityManager) => Promise<T>,
): Promise<T> {
  return withAnalyses(() => dataSource.transaction(work));
}
