import { expect, test } from 'vitest';
import { isInventoryFile, isManifest, readInventory, unlockedManifests } from '#inventory';

function unlockedIn(files) {
  const textOf = (path) =>
    typeof files[path] === 'object' ? JSON.stringify(files[path]) : (files[path] ?? null);
  const [manifests, locks] = [isManifest, isInventoryFile].map((is) =>
    Object.keys(files).filter(is),
  );
  const inventory = readInventory(locks, textOf);
  expect(inventory.problems).toEqual([]);
  return unlockedManifests(manifests, locks, inventory, textOf).map(({ file }) => file);
}

const needs = (range, more) => ({ dependencies: { twine: range }, ...more });
const npmLock = (more) => ({
  lockfileVersion: 3,
  packages: { '': {}, 'node_modules/twine': { version: '2.0.1' }, ...more },
});
const pnpmLock = (head) => `lockfileVersion: '9.0'\n${head}\npackages:\n  twine@2.0.1: {}\n`;
const pyproject = (line) => `[project]\nname = "shed"\n${line}\n`;
const WANTS_TWINE = pyproject('dependencies = ["twine>=2"]');

test.each([
  [
    'a folder that is no workspace',
    'sub/package.json',
    needs('^2'),
    { 'package-lock.json': npmLock() },
  ],
  [
    'another version than the locked one',
    'package.json',
    needs('^3'),
    { 'package-lock.json': npmLock() },
  ],
  [
    'a package that the lock lacks',
    'package.json',
    { devDependencies: { a: '1' } },
    { 'package-lock.json': npmLock() },
  ],
  [
    'a lock of another ecosystem',
    'package.json',
    needs('^2'),
    { 'requirements.txt': 'twine==2.0.1' },
  ],
  ['a broken manifest', 'package.json', '{"depend', {}],
  [
    'requirements for something else',
    'pyproject.toml',
    WANTS_TWINE,
    { 'docs-requirements.txt': 'a==1' },
  ],
  [
    'requirements with an older version',
    'pyproject.toml',
    WANTS_TWINE,
    { 'requirements.txt': 'twine==1.0' },
  ],
  [
    "a parent's requirements",
    'api/pyproject.toml',
    WANTS_TWINE,
    { 'requirements.txt': 'twine==2.0' },
  ],
  ['only extras', 'pyproject.toml', pyproject('optional-dependencies.web = ["a"]'), {}],
  ['only groups', 'pyproject.toml', '[dependency-groups]\ndev = ["a"]', {}],
  [
    "conda's list",
    'environment.yml',
    'dependencies:\n - pip:\n   - a==1',
    { 'requirements.txt': 'b==1' },
  ],
  [
    'an editable install',
    'setup.py',
    'setup(install_requires=["a[x]==1"])',
    { 'requirements.txt': '-e .' },
  ],
  [
    'a list that code builds',
    'setup.py',
    'setup(install_requires=NEEDS)',
    { 'requirements.txt': 'b==1' },
  ],
  [
    'setuptools',
    'setup.cfg',
    '[options]\ninstall_requires =\n  b\n  a\n',
    { 'requirements.txt': 'b==1' },
  ],
  ["pip-compile's input", 'requirements/prod.in', 'a', { 'requirements/dev/x.txt': 'b==1' }],
  [
    'a format that is not read',
    'pubspec.yaml',
    'name: a',
    { 'bom.json': { bomFormat: 'CycloneDX', components: [{ purl: 'pkg:npm/a@1' }] } },
  ],
])('is not covered: %s', (_, path, manifest, others) => {
  expect(unlockedIn({ [path]: manifest, ...others })).toEqual([path]);
});

test.each([
  ['no dependencies', { 'package.json': {}, 'pyproject.toml': '[tool.ruff]' }],
  [
    "npm's workspace",
    {
      'package-lock.json': npmLock({ web: { name: 'ui' } }),
      'web/package.json': needs('^2', { name: 'ui' }),
    },
  ],
  [
    "pnpm's workspace",
    {
      'pnpm-lock.yaml': pnpmLock('importers:\n  apps/web: {}'),
      'apps/web/package.json': needs('catalog:'),
    },
  ],
  [
    "Yarn 1's workspaces, of which one needs another",
    {
      'yarn.lock': 'twine@^2:\n  version "2.0.1"\n',
      'a/package.json': needs('^2', { name: 'a' }),
      'b/package.json': { dependencies: { a: '*' } },
    },
  ],
  [
    "npm's override",
    {
      'package-lock.json': npmLock(),
      'package.json': needs('1.0.0', { overrides: { twine: '2' } }),
    },
  ],
  [
    "pnpm's override",
    { 'pnpm-lock.yaml': pnpmLock('overrides:\n  twine: 2.0.1'), 'package.json': needs('1.0.0') },
  ],
  [
    'frozen requirements',
    { 'pyproject.toml': WANTS_TWINE, 'requirements/dev/all.txt': 'Twine==2.0' },
  ],
  [
    'requirements under a short name',
    { 'pyproject.toml': WANTS_TWINE, 'dev-reqs.txt': 'Twine==2.0' },
  ],
  [
    'requirements that setup.py reads',
    { 'setup.py': 'setup(install_requires=read("requirements.txt"))', 'requirements.txt': 'a==1' },
  ],
  [
    "Cargo's workspace",
    {
      'Cargo.lock':
        '[[package]]\nname = "pots"\nversion = "0.1.0"\n\n[[package]]\nname = "twine"\nversion = "2.0.1"\nsource = "registry+https://example.com"\n',
      'crates/a/Cargo.toml':
        '[package]\nname = "pots"\n[dependencies]\nstring = { package = "twine", version = "2" }',
    },
  ],
  [
    'a package that another replaces, in Composer',
    {
      'composer.json': { require: { php: '8', 'shed/twine': '2' } },
      'composer.lock': {
        packages: [{ name: 'shed/all', version: '2.0', replace: { 'shed/twine': '*' } }],
      },
    },
  ],
  [
    'an SBOM',
    {
      'web/package.json': needs('^2'),
      'bom.json': { bomFormat: 'CycloneDX', components: [{ purl: 'pkg:npm/twine@2.0.1' }] },
    },
  ],
])('is covered: %s', (_, files) => {
  expect(unlockedIn(files)).toEqual([]);
});
