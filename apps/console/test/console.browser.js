// The console in real Chromium: `npm run test:console`. Starting a product takes longer than most
// of these tests, so they share one, and run in this order.
import { beforeAll, describe } from 'vitest';
import { useBrowser } from './browser.js';
import { company } from './company.js';
import { daily } from './daily.js';
import { lockfiles } from './lockfiles.js';
import { rough } from './rough.js';
import { signOn } from './sign-on.js';
import { policies } from './policies.js';
import { teams } from './teams.js';
import { unknowns } from './unknowns.js';
import { views } from './views.js';
import { walk } from './walk.js';
import { useWorld } from './world.js';

const { product, target, provider } = useWorld();
const open = useBrowser(product);

/** The account of the walk, and the addresses of what it makes. */
const team = {};

beforeAll(async () => {
  team.owner = await product.account('ENTERPRISE');
});

describe('an analyst', () => walk({ product, target, open, team }));
describe('lockfiles', () => lockfiles({ product, open, team }));
describe('policies', () => policies({ open, team }));
describe('teams', () => teams({ product, open, team }));
describe('views', () => views({ product, open, team }));
describe('a company', () => company({ product, open }));
describe('single sign-on', () => signOn({ product, open, provider }));
describe('forms and lists', () => rough({ product, open }));
describe('what is not known', () => unknowns({ product, open }));
describe('a day', () => daily({ product, open }));
