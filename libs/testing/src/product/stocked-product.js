import * as made from '../builders/indicator-files.js';
import { fileWith, kevEntry, kevFeed } from '../builders/feed-files.js';
import { writeAdvisories } from '../builders/advisories.js';
import { Product } from './product.js';

export const SERVICES = ['auth', 'intel', 'posture', 'redteam', 'scanners', 'orchestrator'];

function feeds() {
  const kev = kevFeed('2025-03-01', [
    kevEntry('CVE-2025-90001', { product: 'Flow', dateAdded: '2025-02-01' }),
    kevEntry('CVE-2025-90002', { product: 'Mail Server', dateAdded: '2025-02-20' }),
    kevEntry('CVE-2025-90003', { dateAdded: '2025-02-10' }),
  ]);
  const indicators = made.threatFox([
    ['bad-one.example', 'domain', 'NightOwl'],
    ['bad-two.example', 'domain', 'NightOwl'],
    ['bad-three.example', 'domain', 'Heron'],
  ]);
  return [writeAdvisories(), fileWith(kev), fileWith(JSON.stringify(indicators))];
}

/** Starts every service with a few CVEs, advisories and indicators. Mocks may be on loopback. */
export async function openStockedProduct({ env, ...options } = {}) {
  const product = new Product({
    services: SERVICES,
    env: {
      BARTIZAN_TARGET_ALLOW: '127.0.0.1',
      BARTIZAN_WEBHOOK_ALLOW: '127.0.0.1',
      BARTIZAN_REGISTRATION: '1',
      BARTIZAN_REGISTRATIONS_PER_HOUR: '1000000',
      BARTIZAN_ACCOUNT_ROUTES_PER_MINUTE: '1000000',
      ...env,
    },
    ...options,
  });
  try {
    await product.open();
    const { code, output } = await product.run('import', ...feeds());
    if (code !== 0) throw new Error(output);
    return product;
  } catch (error) {
    await product.close();
    throw error;
  }
}
