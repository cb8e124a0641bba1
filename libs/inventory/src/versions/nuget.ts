import semver from 'semver';
import { compareLists, compareNumbers, type VersionScheme } from './scheme.js';

interface Parsed {
  numbers: bigint[];
  labels: string[];
}

const VERSION = /^v?(\d+(?:\.\d+){0,3})(?:-([\da-z.-]+))?(?:\+[\da-z.-]+)?$/;

/** SemVer 2 with up to four numbers, in which case does not matter. */
export const nuget: VersionScheme<Parsed> = {
  parse(version) {
    const [, numbers, labels] = VERSION.exec(version.toLowerCase()) ?? [];
    if (!numbers) return null;
    return { numbers: numbers.split('.').map(BigInt), labels: labels?.split('.') ?? [] };
  },
  compare: (a, b) =>
    compareNumbers(a.numbers, b.numbers) ||
    Number(a.labels.length === 0) - Number(b.labels.length === 0) ||
    compareLists(a.labels, b.labels, (x, y) =>
      x && y ? semver.compareIdentifiers(x, y) : x ? 1 : -1,
    ),
};
