import { afterAll } from 'vitest';
import { Egress, Settings } from '#platform';
import { engageHere } from '#testing/mocks/engagement.js';

/** Returns a function that engages a started mock, and then closes it. */
export function useEngine() {
  const egress = new Egress(new Settings({ BARTIZAN_TARGET_ALLOW: '127.0.0.1' }));
  afterAll(() => egress.close());
  return async (mock, { connection, target, ...options } = {}) => {
    const described = {
      endpoint: mock.endpoint,
      connection: { ...mock.connection, ...connection },
      ...target,
    };
    return engageHere(egress, described, options).finally(mock.close);
  };
}
