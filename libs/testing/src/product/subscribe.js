import { onTestFinished, vi } from 'vitest';
import { Receiver } from '../mocks/receiver.js';

export const WEBHOOKS = '/api/v1/intel/webhooks';

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 50 });

/** A receiver with a webhook of the account's, both gone when the test ends. */
export async function subscribe(account, terms = {}, behaviour = undefined) {
  const receiver = await new Receiver(behaviour).listen();
  const { body } = await account.post(WEBHOOKS, { url: receiver.url, ...terms }).expect(201);
  const path = `${WEBHOOKS}/${body.data.id}`;
  onTestFinished(async () => {
    await account.delete(path);
    receiver.close();
  });
  const list = async (what, query) =>
    (await account.get(`${path}/${what}`, { limit: 100, ...query }).expect(200)).body.data.items;
  /** Waits for this many distinct deliveries, and returns their bodies. */
  const received = (count) =>
    eventually(() => {
      if (receiver.ids.length < count) throw new Error(`Got ${receiver.ids.length} of ${count}`);
      return receiver.events;
    });
  return Object.assign(receiver, { path, secret: body.data.secret, list, received });
}
