import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { PASSWORD } from '#testing/product/product.js';
import { member, outcome, product } from '#testing/product/shared.js';

const signIn = ({ email }, code) =>
  product.anonymous.post('/api/auth/login', { email, password: PASSWORD, code });

/** `next` is a code that has not been used yet. */
async function enrol(user) {
  const { secret } = (await user.post('/api/auth/totp/setup', { password: PASSWORD }).expect(200))
    .body;
  const app = new TOTP({ secret });
  const timestamp = Date.now();
  const { body } = await user
    .post('/api/auth/totp/confirm', { code: app.generate({ timestamp }) })
    .expect(200);
  return {
    secret,
    next: app.generate({ timestamp: timestamp + 30_000 }),
    recovery: body.recovery_codes,
  };
}

test('a code or a recovery code works once, also when it is sent to every gateway at once', async () => {
  const user = await product.account();
  const { secret, next, recovery } = await enrol(user);
  expect(await outcome(signIn(user))).toBe('400 TOTP_REQUIRED');
  for (const code of [next, recovery[0]]) {
    expect(countStatuses(await inParallel(4, () => signIn(user, code)))).toEqual({
      200: 1,
      400: 3,
    });
    await signIn(user, recovery.pop()).expect(200);
  }
  expect((await user.get('/api/auth/totp')).body).toMatchObject({
    enabled: true,
    recovery_codes_left: 7,
  });
  const { text } = await user.get('/api/account/audit', { limit: 100 });
  expect([secret, recovery[0]].filter((each) => text.includes(each))).toEqual([]);
});

test('guessing is paused after five wrong codes, from whichever source, and the right one waits too', async () => {
  const user = await product.account();
  const { next } = await enrol(user);
  const guesses = await inParallel(8, (at) =>
    signIn(user, 'wrong').set('user-agent', `client ${at}`),
  );
  expect(countStatuses(guesses)).toEqual({ 400: 5, 429: 3 });
  expect(await outcome(signIn(user, next))).toBe('429 RATE_LIMITED');
});

test('an owner can require it, and reset that of a member who has lost it', async () => {
  const owner = await product.account('PRO');
  const analyst = await member(owner, 'analyst');
  const require = () => owner.patch('/api/account/policy', { require_totp: true });
  expect(await outcome(require())).toBe('409 CONFLICT');
  await enrol(owner);
  await require().expect(200);

  const reads = () => outcome(analyst.get('/api/ai-security/assets'));
  await expect.poll(reads, { timeout: 5000 }).toBe('403 FORBIDDEN');
  expect(await outcome(analyst.post('/api/developer/keys', { label: 'A way round' }))).toBe(
    '403 FORBIDDEN',
  );
  await enrol(analyst);
  await expect.poll(reads, { timeout: 5000 }).toBe(200);

  await owner.post(`/api/account/members/${analyst.userId}/reset-totp`).expect(200);
  const { token } = (await signIn(analyst).expect(200)).body;
  expect((await product.bearer(token).get('/api/account')).body.totp_setup_required).toBe(true);
});

test('switching it off takes the password and a code', async () => {
  const user = await product.account();
  const {
    recovery: [code],
  } = await enrol(user);
  const disable = (proof) => outcome(user.post('/api/auth/totp/disable', proof));
  expect(await disable({ password: 'not this one', code })).toBe('400 INVALID_CREDENTIALS');
  expect(await disable({ password: PASSWORD, code: 'wrong' })).toBe('400 INVALID_CREDENTIALS');
  expect(await disable({ password: PASSWORD, code })).toBe(200);
  expect(await outcome(signIn(user))).toBe(200);
});
