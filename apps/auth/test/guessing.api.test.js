import { expect, test } from 'vitest';
import { countStatuses, inParallel } from '#testing/product/client.js';
import { PASSWORD, useProduct } from '#testing/product/product.js';

const product = useProduct({
  env: { BARTIZAN_TRUSTED_PROXIES: '127.0.0.1', BARTIZAN_FAILED_LOGINS_PER_ADDRESS: '40' },
});
const untrusting = useProduct();

function login(from, email, password = PASSWORD, headers = {}, at = product) {
  const client = at.client({ ...(from && { 'x-forwarded-for': from }), ...headers });
  return client.post('/api/auth/login', { email, password });
}

async function guess(from, email, count = 40, at = product) {
  return countStatuses(await inParallel(count, (n) => login(from, email, `guess ${n}`, {}, at)));
}

test.concurrent('parallel correct sign-ins all get in', async () => {
  const { email } = await product.account();
  expect(countStatuses(await inParallel(25, () => login('192.0.2.1', email)))).toEqual({ 200: 25 });
});

test.concurrent('guesses slow down after ten, and the user still gets in from there', async () => {
  const { email } = await product.account();
  const statuses = await guess('192.0.2.2', email, 60);
  expect(statuses[400]).toBeGreaterThanOrEqual(10);
  expect(statuses[400]).toBeLessThanOrEqual(15);
  expect(statuses[400] + statuses[429]).toBe(60);
  expect((await login('192.0.2.2', email)).status).toBe(200);
});

test.concurrent('guesses from many addresses are slow too', async () => {
  const { email } = await product.account();
  const guesses = await inParallel(60, (n) => login(`198.51.100.${n}`, email, 'a guess'));
  expect(countStatuses(guesses)[400]).toBeLessThanOrEqual(25);
});

test.concurrent("a stranger's guesses do not hold up the user at another address", async () => {
  const { email } = await product.account();
  const guessing = guess('192.0.2.3', email);
  const signIns = await inParallel(5, () => login('192.0.2.4', email));
  expect(countStatuses(signIns)).toEqual({ 200: 5 });
  expect((await guessing)[429]).toBeGreaterThan(20);
});

test.concurrent('nor on a device that has signed in before, at the same address', async () => {
  const { email } = await product.account();
  const [cookie] = (await login('192.0.2.5', email)).headers['set-cookie'][0].split(';');
  const guessing = guess('192.0.2.5', email);
  const attempts = await inParallel(8, () => login('192.0.2.5', email, 'a typo', { cookie }));
  expect(countStatuses(attempts)).toEqual({ 400: 8 });
  expect((await login('192.0.2.5', email, PASSWORD, { cookie })).status).toBe(200);
  expect((await guessing)[429]).toBeGreaterThan(20);
});

test.concurrent("one user's device cookie gives no more guesses at another", async () => {
  const [own, other] = [await product.account(), await product.account()];
  const [cookie] = (await login('192.0.2.6', own.email)).headers['set-cookie'][0].split(';');
  const guesses = await inParallel(40, (n) =>
    login('192.0.2.6', other.email, 'a guess', n % 2 ? { cookie } : {}),
  );
  expect(countStatuses(guesses)[400]).toBeLessThanOrEqual(15);
});

test.concurrent(
  'guesses at many users slow their address, but not those who sign in from it',
  async () => {
    const { email } = await product.account();
    await login('192.0.2.7', email).expect(200);
    const spraying = inParallel(80, (n) => login('192.0.2.7', `nobody${n}@example.com`));
    expect(countStatuses(await inParallel(10, () => login('192.0.2.7', email)))).toEqual({
      200: 10,
    });
    expect(countStatuses(await spraying)[400]).toBeLessThanOrEqual(45);
  },
);

test.concurrent("the admin's reset forgets the failures", async () => {
  const { email } = await product.account();
  await guess('192.0.2.8', email);
  const { password } = (await product.admin.post('/api/admin/password-reset', { email })).body;
  expect(await guess('192.0.2.8', email, 9)).toEqual({ 400: 9 });
  expect((await login('192.0.2.8', email, password)).status).toBe(200);
});

test.concurrent('behind a proxy that is not listed, clients are still told apart', async () => {
  const { email } = await untrusting.account();
  const guessing = guess('192.0.2.9', email, 40, untrusting);
  const typos = await inParallel(4, () => login('192.0.2.10', email, 'a typo', {}, untrusting));
  expect(countStatuses(typos)).toEqual({ 400: 4 });
  expect((await login('192.0.2.10', email, PASSWORD, {}, untrusting)).status).toBe(200);
  expect((await guessing)[429]).toBeGreaterThan(20);
});

test.concurrent('so are two programs at one address', async () => {
  const { email } = await untrusting.account();
  const signIn = (password) =>
    login(null, email, password, { 'user-agent': 'script/1' }, untrusting);
  await signIn(PASSWORD).expect(200);
  const guessing = guess(null, email, 40, untrusting);
  expect(countStatuses(await inParallel(4, () => signIn('a typo')))).toEqual({ 400: 4 });
  expect((await signIn(PASSWORD)).status).toBe(200);
  expect((await guessing)[429]).toBeGreaterThan(20);
});
