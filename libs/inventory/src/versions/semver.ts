import { parse, type SemVer } from 'semver';
import type { VersionScheme } from './scheme.js';

export const semver: VersionScheme<SemVer> = {
  parse: (version) => parse(version, { loose: true }),
  compare: (a, b) => a.compare(b),
};

/** Go's own releases are named go1.20, go1.21rc2 and go1.21.0. */
const GO_RELEASE = /^(go)?(1\.\d+)(\.\d+)?(?:(beta|rc)(\d+))?(?:[ -]X:.*|-[a-z]+)?$/;

export const go: VersionScheme<SemVer> = {
  ...semver,
  parse(version) {
    const [, prefix, minor, patch, stage, number] = GO_RELEASE.exec(version) ?? [];
    if (!minor || (!prefix && patch)) return semver.parse(version);
    if (stage) return semver.parse(`${minor}${patch ?? '.0'}-${stage}.${number}`);
    // A bare 1.21 names no patch release, and only what none of them fixes is certain.
    return semver.parse(minor + (patch ?? (prefix ? '.0' : '.999')));
  },
};
