// Sends requests from a thread of its own, so that its work is not in the other account's timings.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

const MAX_LOAD_MS = 120_000;

/** Each of `connections` sends the `requests` in turn. `stop` gives the count of each status. */
export function startLoad(url, requests, connections) {
  const worker = new Worker(import.meta.filename, { workerData: { url, requests, connections } });
  return {
    async stop() {
      worker.postMessage('stop');
      const [statuses] = await once(worker, 'message');
      await worker.terminate();
      return statuses;
    },
  };
}

/** Resolves with the status once the whole reply has come. An `unfinished` body lacks its last byte. */
export function send(url, agent, { method = 'GET', path, headers, body, unfinished }) {
  return new Promise((resolve) => {
    const length = body && { 'content-length': body.length };
    const sending = request(
      url + path,
      { method, agent, headers: { ...headers, ...length } },
      (reply) => reply.resume().on('close', () => resolve(reply.statusCode)),
    );
    sending.on('error', () => resolve('broken'));
    if (unfinished) sending.write(body.subarray(1));
    else sending.end(body);
  });
}

async function runLoad({ url, requests, connections }) {
  const agent = new Agent({ keepAlive: true });
  const statuses = {};
  let isStopped = false;
  const loops = Array.from({ length: connections }, async (_, start) => {
    for (let turn = start; !isStopped; turn++) {
      const status = await send(url, agent, requests[turn % requests.length]);
      statuses[status] = (statuses[status] ?? 0) + 1;
    }
  });
  await Promise.race([once(parentPort, 'message'), sleep(MAX_LOAD_MS)]);
  isStopped = true;
  // What is under way must end, or it would weigh on the next measurement.
  if (!requests[0].unfinished) await Promise.all(loops);
  parentPort.postMessage(statuses);
}

if (!isMainThread) await runLoad(workerData);
