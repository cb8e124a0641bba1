// `bartizan audit` beside osv-scanner, with the same advisories, on real repositories.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageKey } from '#inventory';
import { setup } from '#testing/product/scratch-setup.js';
import { newFolder } from '#testing/scratch/scratch.js';
import { flawsAround } from '../audit/generated.js';
import { audit, hasPeer, NO_PEER, osvScanner, putArchive } from '../audit/programs.js';
import { osvArchive } from '../audit/zip.js';
import { report, skip } from '../report.js';

const ECOSYSTEMS = ['PyPI', 'Go', 'crates.io', 'npm', 'Maven', 'RubyGems', 'Packagist', 'NuGet'];
const EXAMPLES = 4;

/** osv-scanner writes Go 1.21 as 1.21.99. */
const keyOf = ({ ecosystem, name, version }) =>
  `${packageKey(ecosystem ?? '', name)} ${(version ?? '').replace(/^v/, '').replace(name === 'stdlib' ? /\.99$/ : /$^/, '')}`;

function peerPackages({ output }) {
  return (output ? JSON.parse(output).results : []).flatMap(({ packages }) => packages);
}

async function writeAdvisories(repositories, folders) {
  const advisories = newFolder();
  for (const ecosystem of ECOSYSTEMS) putArchive(advisories, ecosystem, osvArchive([]));
  const seen = new Map();
  for (const path of repositories) {
    for (const entry of peerPackages(await osvScanner(path, advisories)))
      seen.set(keyOf(entry.package), entry.package);
  }
  for (const ecosystem of ECOSYSTEMS) {
    const real = folders
      .map((folder) => join(folder, 'osv', ecosystem, 'all.zip'))
      .find(existsSync);
    const generated = () =>
      flawsAround(
        ecosystem,
        [...seen.values()].filter((one) => one.ecosystem === ecosystem),
      );
    putArchive(advisories, ecosystem, real ? readFileSync(real) : osvArchive(generated()));
    if (!real)
      console.log(
        `The advisories of ${ecosystem} are generated, around the versions that osv-scanner finds.`,
      );
  }
  return advisories;
}

/** osv-scanner takes the lower bound of `flask>=1.0` for its version. We name it as not checked. */
function compare(ours, theirs) {
  const unpinned = new Set(ours.packages.filter(({ version }) => !version).map(keyOf));
  const listed = new Set(ours.packages.map(keyOf));
  const isGuess = (one) =>
    !listed.has(keyOf(one)) && unpinned.has(keyOf({ ...one, version: null }));
  const packages = new Map(theirs.map((entry) => [keyOf(entry.package), entry.package]));
  const found = new Set(
    ours.findings.flatMap((one) => [one.id, ...one.aliases].map((id) => `${keyOf(one)} ${id}`)),
  );
  const flaws = new Map(
    theirs.flatMap(({ package: one, vulnerabilities = [] }) =>
      vulnerabilities.map(({ id }) => [`${keyOf(one)} ${id}`, one]),
    ),
  );
  const extra = ours.findings.filter(
    (one) => ![one.id, ...one.aliases].some((id) => flaws.has(`${keyOf(one)} ${id}`)),
  );
  const missed = (all, has) =>
    [...all].filter(([key, one]) => !has.has(key) && !isGuess(one)).map(([key]) => key);
  return {
    packages: [...packages.keys()],
    flaws: [...flaws.keys()],
    'packages that we name as unpinned': [...packages]
      .filter(([, one]) => isGuess(one))
      .map(([key]) => key),
    'flaws in versions that it guesses for those': [...flaws]
      .filter(([, one]) => isGuess(one))
      .map(([key]) => key),
    'missed packages': missed(packages, listed),
    'missed flaws': missed(flaws, found),
    'extra flaws in packages that it does not list': extra
      .filter((one) => !packages.has(keyOf(one)))
      .map((one) => `${keyOf(one)} ${one.id} (${one.file})`),
    'other extra flaws': extra
      .filter((one) => packages.has(keyOf(one)))
      .map((one) => `${keyOf(one)} ${one.id}`),
  };
}

async function measure(label, repositories, advisories) {
  const totals = {};
  const seconds = { ours: 0, theirs: 0, slower: 0 };
  for (const path of repositories) {
    const [ours, theirs] = [
      await audit(path, advisories, newFolder()),
      await osvScanner(path, advisories),
    ];
    const result = compare(JSON.parse(ours.output), peerPackages(theirs));
    console.log(
      `${path}: ${result.packages.length} packages, ${ours.seconds.toFixed(2)} s beside ${theirs.seconds.toFixed(2)} s`,
    );
    for (const [kind, keys] of Object.entries(result)) {
      totals[kind] = (totals[kind] ?? 0) + keys.length;
      if (keys.length > 0 && /missed|extra/.test(kind))
        console.log(`  ${keys.length} ${kind}: ${keys.slice(0, EXAMPLES).join('; ')}`);
    }
    seconds.ours += ours.seconds;
    seconds.theirs += theirs.seconds;
    seconds.slower += Number(ours.seconds > theirs.seconds);
  }
  for (const [kind, count] of Object.entries(totals)) console.log(`${label}, ${kind}: ${count}`);
  report(`${label}, its packages found`, 100 * (1 - totals['missed packages'] / totals.packages), {
    atLeast: 99,
    unit: '%',
  });
  report(`${label}, its flaws found`, 100 * (1 - totals['missed flaws'] / totals.flaws), {
    atLeast: 100,
    unit: '%',
  });
  report(
    `${label}, time from a cold cache (slower on ${seconds.slower} of ${repositories.length})`,
    seconds.ours / seconds.theirs,
    { atMost: 1 },
  );
}

export async function run({ data, sets }) {
  if (!hasPeer) return skip(NO_PEER);
  const parts = ['held-out', 'tuning'].filter(
    (part) => sets && existsSync(join(sets, 'audit', part)),
  );
  if (parts.length === 0)
    return skip('give --sets a folder with checkouts in audit/held-out and audit/tuning.');
  const repositoriesOf = (part) =>
    readdirSync(join(sets, 'audit', part)).map((name) => join(sets, 'audit', part, name));
  const removeScratch = setup();
  try {
    const advisories = await writeAdvisories(parts.flatMap(repositoriesOf), [data, sets]);
    for (const part of parts) await measure(part, repositoriesOf(part), advisories);
  } finally {
    await removeScratch?.();
  }
}
