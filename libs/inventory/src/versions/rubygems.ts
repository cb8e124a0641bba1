import { compareLists, compareValues, type VersionScheme } from './scheme.js';

type Segment = bigint | string;

/** A build for one platform, as in 1.4.2-x86_64-linux, is the same release. */
const PLATFORM =
  /-(x86|x64|i\d86|arm|aarch|ppc|powerpc|s390|riscv|sparc|java|jruby|universal|mingw|mswin|dalvik).*/s;

function withoutTrailingZeros(segments: Segment[]): Segment[] {
  return segments.slice(0, segments.findLastIndex((segment) => segment !== 0n) + 1);
}

/** The order of Gem::Version: a word marks a pre-release, and comes before any number. */
export const rubygems: VersionScheme<Segment[]> = {
  parse(version) {
    const release = version.replace(/^v/, '').replace(PLATFORM, '').replaceAll('-', '.pre.');
    if (!/^\d+(\.[\da-z]+)*$/i.test(release) || /\.x$/i.test(release)) return null;
    const parts = release.match(/\d+|[a-z]+/gi) ?? [];
    const segments = parts.map((part) => (/^\d/.test(part) ? BigInt(part) : part));
    const word = segments.findIndex((segment) => typeof segment === 'string');
    if (word < 0) return segments;
    return [...withoutTrailingZeros(segments.slice(0, word)), ...segments.slice(word)];
  },
  compare: (a, b) =>
    compareLists(a, b, (x = 0n, y = 0n) => {
      if (typeof x === typeof y) return compareValues(x, y);
      return typeof x === 'string' ? -1 : 1;
    }),
};
