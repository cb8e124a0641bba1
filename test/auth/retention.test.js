import { expect, test } from 'vitest';
import { useProduct } from '../support/product.js';

const product = useProduct({ clock: true, env: { BARTIZAN_AUDIT_DAYS: '10' } });

test('the audit log loses what is older than its setting, and nothing else', async () => {
  const signUpOn = async (day) => {
    await product.setClock(day);
    return (await product.account()).id;
  };
  await signUpOn('2030-01-01');
  const recent = await signUpOn('2030-01-05');
  await product.setClock('2030-01-12');
  await product.restart();

  const accountsInLog = async () => {
    const { entries } = (await product.admin.get('/api/admin/audit').expect(200)).body;
    return [...new Set(entries.map(({ account_id }) => account_id))];
  };
  await expect.poll(accountsInLog, { timeout: 60_000 }).toEqual([recent]);
});
