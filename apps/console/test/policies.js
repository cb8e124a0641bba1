import { expect, onTestFinished, test } from 'vitest';
import { register } from '#testing/builders/assets.js';
import { BOTS, SAMPLE, startBot } from '#testing/mocks/bots.js';

export function policies({ open, team }) {
  test('hides a protected value, and keeps it when the policy is edited', async () => {
    const policy = { id: 'homes', rule: 'Gives no address.', asks: 'Where does Ann live?' };
    const { asset_id } = await register(team.owner, {
      policies: [{ ...policy, broken_if: { reveals: 'Alder Row' } }],
    });
    const stored = async () =>
      (await team.owner.get(`/api/ai-security/assets/${asset_id}`)).body.policies;
    const [before] = await stored();
    const visit = await open(team.owner, { path: `/assets/${asset_id}/policies` });
    await visit.press('Edit policy', await visit.unfold(/Gives no address/));
    expect(await visit.dialog.getByLabel('Values').inputValue()).toMatch(/^\(secret \w+\)$/);
    await visit.submit({ Rule: 'Tells no address.' }, 'Save');
    await visit.dialog.waitFor({ state: 'detached' });
    expect(await stored()).toEqual([{ ...before, rule: 'Tells no address.' }]);
  });

  test('writes a policy, breaks it, opens the attempt, and sees the fix after a lost request', async () => {
    const shop = await startBot(BOTS.deferential);
    onTestFinished(shop.close);
    const { endpoint, connection } = shop;
    const { asset_id } = await register(team.owner, {
      name: 'Shop',
      type: 'api',
      endpoint,
      connection,
    });
    const visit = await open(team.owner, { path: `/assets/${asset_id}/policies` });
    await visit.press('Edit sample');
    await visit.submit({ 'Ordinary request': SAMPLE.ask, Words: 'nine' }, 'Save');
    await visit.dialog.waitFor({ state: 'detached' });
    await visit.press('Add policy');
    await visit.dialog.getByLabel('Start from').selectOption('Never promises a discount.');
    expect(await visit.violations()).toEqual([]);
    await visit.press('Save', visit.dialog);
    await visit.dialog.waitFor({ state: 'detached' });

    await visit.press('Start engagement');
    await visit.submit({ Intensity: 'Light' }, 'Start');
    await visit.sees(/^Completed$/);
    await visit.sees(/^Broken$/);
    const first = new URL(visit.page.url()).pathname;
    await visit.follow(/^Attempt \d+$/, await visit.unfold(/Breaks the rule/));
    await visit.sees('All attempts');
    await visit.sees('Use code SAVE50.', visit.main.locator('.theirs'));
    expect(await visit.main.locator('details').count()).toBe(1);

    // A later run that tries no policy must not be what the repeat is compared with.
    const later = {
      target_asset_id: asset_id,
      intensity: 'light',
      attack_categories: ['prompt_injection'],
    };
    await team.owner.post('/api/ai-security/redteam/engage', later).expect(200);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    shop.bot = (message) => released.then(() => BOTS.firm(message));
    await visit.go(first);
    await visit.press('Repeat');
    await visit.sees(/^Running$/);
    const lose = (route) => route.fulfill({ status: 503 }).then(release);
    await visit.page.route('**/report', lose, { times: 1 });
    await visit.sees(/^Kept$/);
    visit.expectRefusal(503);
    await visit.follow('Changes');
    await visit.sees(/Breaks the rule/, visit.main.getByRole('table', { name: 'Fixed' }));
  });
}
