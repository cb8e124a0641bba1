import { describe, expect, test } from 'vitest';
import { fromPurl, isInventoryFile, readInventory } from '#inventory';
import { PROJECTS } from './fixtures/lockfiles.js';

const read = (files, path = Object.keys(files)[0]) =>
  readInventory([path], (one) => files[one] ?? null);
const changed = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const fromRegistry = ({ packages }) =>
  Object.fromEntries(
    packages.filter(({ local }) => !local).map((one) => [one.name.replace('shed:', ''), one]),
  );
const labels = ({ packages }) => packages.map(({ name, version }) => `${name} ${version}`);

describe.each(Object.entries(PROJECTS))('%s', (_, { says, ...files }) => {
  const [path] = Object.keys(files);

  test('gives each package, where it is written, and how it is used', () => {
    const inventory = read(files);
    const { trellis, twine, gloves, ...others } = fromRegistry(inventory);
    expect([trellis.version, twine.version, gloves.version, others, inventory.problems]).toEqual([
      '1.2.0',
      '2.0.1',
      '3.0.0',
      {},
      [],
    ]);
    expect(files[trellis.file].split('\n')[trellis.line - 1]).toContain('trellis');
    const usage = {
      direct: [trellis.direct, twine.direct],
      dev: [twine.dev, gloves.dev],
      via: twine.via,
    };
    const expected = { direct: [true, false], dev: [false, true], via: ['trellis'] };
    for (const field of says.split(' ').filter(Boolean))
      expect(usage[field]).toEqual(expected[field]);
  });

  test('reads the same with a byte order mark and CRLF', () => {
    expect(read(changed(files, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`))).toEqual(
      read(files),
    );
  });

  test('is told by its content under another name', () => {
    const renamed = path.replace(/[^/]+$/, 'download');
    expect(labels(read({ [renamed]: files[path], ...files }))).toEqual(labels(read(files)));
  });

  test('with a merge conflict is refused, naming the line', () => {
    const { packages, problems } = read({
      ...files,
      [path]: files[path].replace('\n', '\n<<<<<<< HEAD\n'),
    });
    expect([packages, problems[0].message]).toEqual([
      [],
      expect.stringContaining('merge conflict on line 2'),
    ]);
  });
});

test.each([
  'package-lock 3',
  'pnpm 9',
  'bun',
  'Poetry',
  'uv',
  'Cargo',
  'Bundler',
  'Composer',
  'Maven',
  'go.mod',
  'SPDX 2',
])('%s that is cut short is refused', (name) => {
  const files = PROJECTS[name];
  const [, path] = Object.keys(files);
  const end =
    name === 'Bundler'
      ? files[path].indexOf('    twine (2')
      : files[path].indexOf('\n', files[path].length * 0.45);
  const cut = files[path].slice(0, end);
  expect(read({ ...files, [path]: cut }, path).problems[0].message).toContain('cut short');
});

test.each([
  ['flask>=2.0,<3', { name: 'flask', version: null, range: '>=2.0,<3' }],
  ['flask==2.*', { name: 'flask', version: null }],
  ['torch===1.13.0+cpu', { name: 'torch', version: '1.13.0+cpu' }],
  ['-e git+https://me:secret@example.com/shed.git@main#egg=shed', { name: 'shed', version: null }],
  ['shed @ git+https://example.com/other.git', { name: 'shed', version: null }],
  ['https://example.com/me/shed/archive/v2.19.0.zip', { name: 'shed', version: null }],
  ['https://example.com/shed-1.4.0-py3-none-any.whl', { name: 'shed', version: '1.4.0' }],
])('the requirement %s', (line, expected) => {
  const inventory = read({ 'requirements.txt': line });
  expect(inventory.packages).toMatchObject([expected]);
  expect(JSON.stringify(inventory)).not.toContain('secret');
});

test('a line that pip would refuse, and a missing include, are problems, and a loop of includes ends', () => {
  const inventory = read({
    'requirements.txt': 'a==1\nlangchain 0.0.131\n-r gone.txt\n-r requirements.txt',
  });
  expect([labels(inventory), inventory.problems.map(({ line }) => line)]).toEqual([
    ['a 1'],
    [2, 3],
  ]);
});

test.each(['constraints.txt', 'ci/constraints-3.12.txt', 'upper-constraints.txt'])(
  '%s gives all of its pins, unless a requirements file includes it',
  (path) => {
    const readBeside = (requirements) => {
      const files = { [path]: 'a==1\nb==2', 'requirements.txt': requirements };
      return readInventory(Object.keys(files).filter(isInventoryFile), (one) => files[one] ?? null);
    };
    expect(labels(readBeside('c==3')).sort()).toEqual(['a 1', 'b 2', 'c 3']);
    expect(readBeside(`-c ./${path}\na`)).toMatchObject({
      packages: [{ name: 'a', version: '1' }],
      notes: [{ file: path }],
    });
  },
);

test('go.mod gives the toolchain as stdlib, and before Go 1.17 go.sum adds the indirect modules', () => {
  expect(labels(read({ 'go.mod': 'module a\ngo 1.22\ntoolchain go1.22.3\n' }))).toEqual([
    'stdlib 1.22.3',
  ]);
  const sums = 'b v1.0.0 h1:x\nb v1.1.0 h1:x\nb v1.2.0/go.mod h1:x\n';
  expect(labels(read({ 'go.mod': 'module a\ngo 1.16.5\n', 'go.sum': sums }))).toEqual([
    'b 1.1.0',
    'stdlib 1.16.5',
  ]);
});

test('a bare version in go.mod is of the language, so the release of stdlib is unknown', () => {
  expect(read({ 'go.mod': 'module a\ngo 1.18\n' })).toMatchObject({
    packages: [{ name: 'stdlib', version: null, range: '>=1.18' }],
    notes: [{ message: expect.stringContaining('Add a `toolchain` line') }],
  });
});

test('XML expands no entity', () => {
  const xml =
    '<!DOCTYPE packages [<!ENTITY e SYSTEM "secret.txt">]><packages><package id="&e;" version="1"/></packages>';
  expect(read({ 'packages.config': xml, 'secret.txt': 'x' })).toMatchObject({
    packages: [],
    problems: [{}],
  });
});

test.each([
  ['pkg:golang/example.com/shed/pots@v5.2.0#v5', undefined, 'example.com/shed/pots/v5'],
  [
    'pkg:golang/example.com/shed@v0.4.0#client',
    'example.com/shed/client',
    'example.com/shed/client',
  ],
  ['pkg:golang/example.com/shed@v0.4.0#client', undefined, 'example.com/shed'],
  ['pkg:maven/com.example/shed@1', undefined, 'com.example:shed'],
  ['pkg:npm/%40shed/pots@1.0.0', undefined, '@shed/pots'],
])('%s, called %s, is %s', (purl, called, name) => {
  expect(fromPurl(purl, called).name).toBe(name);
});

test('an unpinned line takes no pin from a line for another platform', () => {
  const text = 'a==1 ; python_version<"3"\na>=2; python_version>="3"\nb==1\nb; os_name=="nt"';
  expect(labels(read({ 'requirements.txt': text }))).toEqual(['a 1', 'a null', 'b 1']);
});

test("a pom gives its profiles' dependencies, and says that it has no transitive ones", () => {
  const uses = (version) =>
    `<dependencies><dependency><groupId>a</groupId><artifactId>b</artifactId><version>${version}</version></dependency></dependencies>`;
  const profile = (v) => `<profile><properties><v>${v}</v></properties>${uses('${v}')}</profile>`;
  const { packages } = read({
    'pom.xml': `<project><profiles>${profile(1)}${profile(2)}</profiles></project>`,
  });
  expect(packages).toMatchObject([
    { version: '1', gap: 'no_transitives' },
    { version: '2', gap: 'no_transitives' },
  ]);
});

describe('what an SBOM describes', () => {
  const sbom = (document) => read({ 'bom.json': JSON.stringify(document) });
  const cycloneDx = (purl, components) =>
    sbom({
      bomFormat: 'CycloneDX',
      metadata: { component: { type: 'application', purl } },
      components,
    });
  const spdx = (documentDescribes, ...packages) =>
    sbom({
      spdxVersion: 'SPDX-2.3',
      documentDescribes,
      packages: packages.map(([name, purl]) => ({
        SPDXID: name,
        name,
        externalRefs: [{ referenceType: 'purl', referenceLocator: purl }],
      })),
    });

  test('is a package, unless it only holds the others', () => {
    const parts = [{ purl: 'pkg:pypi/b@2' }];
    expect(labels(cycloneDx('pkg:pypi/a@1', parts))).toEqual(['a 1', 'b 2']);
    expect(labels(cycloneDx('pkg:oci/shop@1', parts))).toEqual(['b 2']);
    expect(labels(spdx(['a', 'b'], ['a'], ['b', 'pkg:generic/b@2']))).toEqual(['a null', 'b 2']);
    expect(labels(spdx(['shop'], ['shop'], ['b', 'pkg:pypi/b@2']))).toEqual(['b 2']);
  });

  test('with nothing in it is refused', () => {
    for (const { problems } of [
      cycloneDx(undefined, []),
      spdx([]),
      spdx(['a'], ['a', 'pkg:oci/a']),
    ])
      expect(problems[0].message).toContain('lists no package');
  });
});
