import { compareNumbers, type VersionScheme } from './scheme.js';

interface Parsed {
  numbers: bigint[];
  suffixes: bigint[];
}

const VERSION =
  /^v?(\d+(?:\.\d+)*)(?:[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)((?:[.-]?\d+)?(?:[.-]\d+)*))?([.-]?dev)?(?:\+\S+)?$/;

/** By first letter: alpha, beta, RC, stable and patch. A bare `-dev` comes before them all. */
const STABILITIES = 'abrsp';

const numbersIn = (text: string): bigint[] => (text.match(/\d+/g) ?? []).map(BigInt);

/** A branch, such as dev-main or 2.x-dev, is no version. */
export const composer: VersionScheme<Parsed> = {
  parse(version) {
    const [, numbers, stability, count = '', dev] = VERSION.exec(version.toLowerCase()) ?? [];
    if (!numbers) return null;
    const rank = dev && !stability ? -1 : STABILITIES.indexOf(stability?.[0] ?? 's');
    const [first = -1n, second = -1n] = numbersIn(count);
    return { numbers: numbersIn(numbers), suffixes: [BigInt(rank), first, second, dev ? 0n : 1n] };
  },
  endOfBranch: (version) => /^(v?[\d.]+\.)x-dev$/.exec(version)?.[1]?.concat('9999999'),
  compare: (a, b) => compareNumbers(a.numbers, b.numbers) || compareNumbers(a.suffixes, b.suffixes),
};
