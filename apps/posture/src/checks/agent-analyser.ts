import { hash } from 'node:crypto';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { analyseAgent, type Analysis } from '#agent-analysis';
import { ApiError, overloaded } from '#contracts';
import { currentCallerKey, FairQueue, SHED } from '#platform';
import { type TaskFailed, WorkerPool } from '#workers';
import { offerOf } from '../description/definitions.js';
import type { PrivateParts } from '../description/description.js';

const LARGE_LENGTH = 32_768;
const THREADS = 2;
const MAX_WAIT_MS = 20_000;

/**
 * Analyses an asset's tools and system prompt. The largest take seconds, so call it before a
 * transaction opens: Postgres ends one that stands idle for that long.
 */
@Injectable()
export class AgentAnalyser implements OnApplicationShutdown {
  private readonly cache = new LRUCache<string, Analysis>({ max: 100 });
  private readonly queue = new FairQueue({ slots: THREADS, slotsPerCaller: 1 });
  private readonly pool = new WorkerPool(new URL('./agent-worker.js', import.meta.url), {
    threads: THREADS,
    timeoutMs: 30_000,
    heapMb: 256,
    idleMs: 1000,
  });

  async analyse(parts: PrivateParts): Promise<Analysis> {
    const { systemPrompt, approved: approvedOffer } = parts;
    const agent = { ...offerOf(parts), approvedOffer, systemPrompt, isPromptPrivate: true };
    const json = JSON.stringify(agent);
    if (json.length <= LARGE_LENGTH) return analyseAgent(agent);
    const key = hash('sha256', json);
    const analysis =
      this.cache.get(key) ??
      (await this.queue.run(currentCallerKey(), MAX_WAIT_MS, () => this.inThread(key, json)));
    if (analysis === SHED) throw overloaded();
    return analysis;
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.close();
  }

  private async inThread(key: string, json: string): Promise<Analysis> {
    // An earlier request in the queue may have had the same input.
    const analysis =
      this.cache.get(key) ??
      (await this.pool.run<Analysis>('analyse', json).catch(({ message }: TaskFailed) => {
        throw new ApiError('UNAVAILABLE', message, { retryAfterSeconds: 1 });
      }));
    this.cache.set(key, analysis);
    return analysis;
  }
}
