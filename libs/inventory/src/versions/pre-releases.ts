import { compareVersions } from './schemes.js';

/** Go's pseudo-versions have no such word, and no release need follow them. */
const PRE_RELEASE =
  /^(v?\d+(?:\.\d+)*)[.-]?(?:a|b|c|m|rc|cr|alpha|beta|pre|preview|dev|next|canary)(?:[.-]?\d+){0,3}(?:\.dev\d+)?$/i;

/** The release that a pre-release leads up to. Any other version is returned as it is. */
export function releaseOf(ecosystem: string, version: string): string {
  const release = PRE_RELEASE.exec(version)?.[1];
  // In Maven, 1.0a is not a pre-release, and comes after 1.0.
  return release && (compareVersions(ecosystem, version, release) ?? 0) < 0 ? release : version;
}
