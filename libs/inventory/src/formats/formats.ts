import { bunLock } from './bun-lock.js';
import { cargoLock } from './cargo-lock.js';
import { composerLock } from './composer-lock.js';
import { cycloneDxJson, cycloneDxXml } from './cyclonedx.js';
import type { Format } from './format.js';
import { gemfileLock } from './gemfile-lock.js';
import { goMod } from './go-mod.js';
import { gradleLockfile } from './gradle-lockfile.js';
import { nugetLock, packagesConfig } from './nuget.js';
import { packageLock } from './package-lock.js';
import { pdmLock } from './pdm-lock.js';
import { pipfileLock } from './pipfile-lock.js';
import { pnpmLock } from './pnpm-lock.js';
import { poetryLock } from './poetry-lock.js';
import { pom } from './pom.js';
import { pylock } from './pylock.js';
import { requirements } from './requirements.js';
import { spdx2, spdx3 } from './spdx.js';
import { uvLock } from './uv-lock.js';
import { yarnLock } from './yarn-lock.js';

/** By content, a file is the first whose signature it has, so the loosest come last. */
const FORMATS: Format[] = [
  cycloneDxJson,
  spdx2,
  spdx3,
  bunLock,
  packageLock,
  pipfileLock,
  composerLock,
  nugetLock,
  cycloneDxXml,
  pom,
  packagesConfig,
  pnpmLock,
  yarnLock,
  uvLock,
  pdmLock,
  pylock,
  poetryLock,
  cargoLock,
  gemfileLock,
  goMod,
  gradleLockfile,
  requirements,
];

/** Whether a file with this path is a lockfile or an SBOM. */
export function isInventoryFile(path: string): boolean {
  return FORMATS.some(({ files }) => files.test(path));
}

/** Undefined for an SBOM, and for a name that says nothing. */
export function lockfileEcosystem(path: string): string | undefined {
  return (
    FORMATS.find(({ files, ecosystem }) => ecosystem && files.test(path))?.ecosystem ?? undefined
  );
}

/** A lockfile's name settles its format. An SBOM's does not, as all of them share names. */
export function formatOf(path: string, text: string): Format | undefined {
  const named = FORMATS.find(({ files, ecosystem }) => ecosystem && files.test(path));
  const isJson = /^\s*\{/.test(text);
  return (
    named ?? FORMATS.find((one) => one.signature.test(text) && !(isJson && one === requirements))
  );
}
