// Each ecosystem's order of versions, against the test vectors that google/osv-scalibr publishes.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareVersions } from '#inventory';
import { skip } from '../report.js';

const FILES = {
  pypi: 'PyPI',
  semver: 'npm',
  maven: 'Maven',
  rubygems: 'RubyGems',
  packagist: 'Packagist',
  nuget: 'NuGet',
};

export function run({ sets }) {
  const folder = join(sets ?? '', 'osv-scalibr/semantic/testdata');
  if (!existsSync(folder)) return skip('give --sets a folder with a checkout of osv-scalibr.');
  for (const [name, ecosystem] of Object.entries(FILES)) {
    const paths = ['', '-generated']
      .map((kind) => join(folder, `${name}-versions${kind}.txt`))
      .filter(existsSync);
    const vectors = paths.flatMap((path) => [
      ...readFileSync(path, 'utf8').matchAll(/^([^#/\s]\S*) ([<=>]) (\S+)$/gm),
    ]);
    const orders = vectors.map(([, a, , b]) => compareVersions(ecosystem, a, b));
    const wrong = vectors.filter(
      ([, , sign], at) => orders[at] !== null && '<=>'[Math.sign(orders[at]) + 1] !== sign,
    );
    const refused = orders.filter((order) => order === null).length;
    console.log(
      `${ecosystem}: of ${vectors.length}, ${wrong.length} differ and ${refused} hold what is no valid version`,
    );
    if (wrong.length > 0) console.log(`  ${wrong.map(([line]) => line).join('; ')}`);
  }
}
