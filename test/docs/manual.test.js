// Keeps the manual from drifting away from the product.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '#testing/product/command.js';
import { ROUTES } from '#testing/product/routes.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const filesIn = (folder, kind) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => kind.test(file))
    .map((file) => join(folder, file));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.at(-1));

const PAGES = ['README.md', ...filesIn('docs', /\.md$/)];
const MANUAL = PAGES.map(read).join('\n');

function anchorsIn(page) {
  return matches(read(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const file = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, file)) && (!anchor || anchorsIn(file).includes(anchor));
}

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const links = matches(read(page), /\]\((?!https?:)([^)\s]+)\)/g);
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test('the README lists every page', () => {
  const listed = matches(read('README.md'), /\]\((docs\/[\w-]+\.md)/g).map((page) => join(page));
  expect(PAGES.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
});

test('every route that the manual names with its method exists', () => {
  const known = ROUTES.map(({ name }) => new RegExp(`^${name.replace(/\{\w+\}/g, '[^/]+')}/?$`));
  const named = matches(MANUAL, /`((?:GET|POST|PUT|PATCH|DELETE) \/api\/[\w/:{}.-]+)/g);
  expect(named.length).toBeGreaterThan(30);
  expect(named.filter((route) => !known.some((pattern) => pattern.test(route)))).toEqual([]);
});

test('every setting is in the manual', () => {
  const source = ['apps', 'libs'].flatMap((folder) => filesIn(folder, /src.*\.ts$/)).map(read);
  const settings = new Set(matches(source.join('\n'), /^\s*(BARTIZAN_[A-Z_]+):/gm));
  expect(settings.size).toBeGreaterThan(30);
  expect([...settings].filter((name) => !new RegExp(`${name}\\b`).test(MANUAL))).toEqual([]);
});
