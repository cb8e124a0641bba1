import { parse } from '@renovatebot/pep440';
import { compareNumbers, type VersionScheme } from './scheme.js';

interface Parsed {
  release: number[];
  suffixes: number[];
}

const PRE_RELEASES = ['a', 'b', 'rc'];

/** A local label, as in torch 2.1.0+cpu, marks a build of the same release, so it is ignored. */
export const pep440: VersionScheme<Parsed> = {
  parse(version) {
    const parsed = parse(version.replace(/^={2,3}\s*/, '').replace(/\+.*/s, ''));
    if (!parsed) return null;
    const { epoch, release, pre, post, dev } = parsed;
    // 1.0.dev1 comes before 1.0a1, and 1.0 after 1.0rc1.
    const withoutPre = dev && !post ? -1 : PRE_RELEASES.length;
    const suffixes = [
      pre ? PRE_RELEASES.indexOf(String(pre[0])) : withoutPre,
      Number(pre?.[1] ?? 0),
      Number(post?.[1] ?? -1),
      Number(dev?.[1] ?? Infinity),
    ];
    return { release: [epoch, ...release], suffixes };
  },
  compare: (a, b) => compareNumbers(a.release, b.release) || compareNumbers(a.suffixes, b.suffixes),
};
