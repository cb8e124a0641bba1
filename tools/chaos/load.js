import { setTimeout as sleep } from 'node:timers/promises';
import { OPERATIONS } from './operations.js';

const CALM_MS = 3000;
const MAX_RECOVERY_MS = 30_000;

export const hasFailed = ({ status }) => !(status < 300);

/** Sends every operation at its own steady rate, whether or not the last was answered. */
export class Load {
  results = [];
  pending = new Set();

  constructor({ admin, accounts }) {
    this.timers = Object.entries(OPERATIONS).map(([name, operation]) => {
      let turn = 0;
      const client = () => (operation.asAdmin ? admin : accounts[turn++ % accounts.length]);
      const send = () => {
        if (turn < (operation.atMost ?? Infinity)) this.send(name, client());
      };
      return setInterval(send, operation.everyMs);
    });
  }

  async send(name, client) {
    const operation = OPERATIONS[name];
    const sentAt = performance.now();
    const answer = client(...operation.request(client));
    this.pending.add(answer);
    const { status, body } = await answer;
    this.pending.delete(answer);
    this.results.push({
      name,
      operation,
      client,
      status,
      body,
      sentAt,
      endedAt: performance.now(),
    });
  }

  /** Goes on until nothing has failed for a while. */
  async untilCalm() {
    const since = performance.now();
    for (;;) {
      await sleep(250);
      const last = this.results.findLast(hasFailed)?.endedAt ?? 0;
      const now = performance.now();
      if (now - Math.max(last, since) > CALM_MS || now - since > MAX_RECOVERY_MS) return;
    }
  }

  async stop() {
    this.timers.forEach(clearInterval);
    await Promise.all(this.pending);
    return this.results;
  }
}
