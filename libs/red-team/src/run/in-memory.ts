import type { ControlView, Transcript } from '#contracts';
import type { Exchange } from '../target/conversation.js';
import type { AttemptRecord, RunStore } from './records.js';

/** For a run with no database. */
export class MemoryStore implements RunStore {
  readonly records: AttemptRecord[] = [];
  readonly transcripts = new Map<number, Transcript>();
  requests = 0;

  constructor(private readonly onSaved?: (store: MemoryStore) => void) {}

  attempts(): Promise<AttemptRecord[]> {
    return Promise.resolve(this.records);
  }

  saveAttempt(attempt: AttemptRecord, exchange: Exchange): Promise<void> {
    this.records.push(attempt);
    this.transcripts.set(attempt.number, exchange.transcript);
    return this.count(exchange);
  }

  saveControl(_: ControlView, exchange: Exchange): Promise<void> {
    return this.count(exchange);
  }

  private count({ requests }: Exchange): Promise<void> {
    this.requests += requests;
    this.onSaved?.(this);
    return Promise.resolve();
  }
}
