import type { EntityManager } from 'typeorm';
import { queryRows } from '#platform';
import { joinEstates } from './published.js';
import { Results } from './results.js';

/** The results of all accounts together quote each of them, so they are made again. */
async function rebuildTotals(results: Results, accountIds: string[]): Promise<void> {
  const found = await results.get('anomalies');
  const anomalies = found?.filter(({ account_id }) => !accountIds.includes(account_id ?? ''));
  if (anomalies) await results.put('anomalies', { '': anomalies });
  const estates = await results.all('estate');
  if (!estates.delete('')) return;
  const all = { ...joinEstates([...estates.values()]), anomalies: anomalies ?? [] };
  await results.put('estate', { '': all });
}

/** Takes deleted accounts out of the pipeline's stored results. */
export async function forgetAccounts(manager: EntityManager, accountIds: string[]): Promise<void> {
  const naming = `
    SELECT DISTINCT run_id FROM orchestrator.results
    WHERE key = ANY($1) OR (kind = 'anomalies' AND EXISTS (
      SELECT FROM unnest($1::text[]) id WHERE strpos(body::text, id) > 0))`;
  const remove = 'DELETE FROM orchestrator.results WHERE run_id = $1 AND key = ANY($2)';
  for (const { run_id } of await queryRows<{ run_id: string }>(manager, naming, [accountIds])) {
    await manager.transaction(async (db) => {
      await queryRows(db, remove, [run_id, accountIds]);
      await rebuildTotals(new Results(db, run_id), accountIds);
    });
  }
}
