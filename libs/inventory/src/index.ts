export { type AdvisoryRecord, advisoryUrl } from './advisories/advisory.js';

export { hitsIn, isMalware, malwareAdvice } from './advisories/malware.js';
export {
  type Hit,
  type Match,
  NO_ADVISORIES,
  PackageMatcher,
  type UncheckedReason,
  type UpgradeTarget,
} from './advisories/matcher.js';
export { isIntroduction, readOsv } from './advisories/osv.js';
export { findingSeverity, MALWARE_PRIORITY, priorityOf } from './advisories/rating.js';
export { withoutRepeatedVersions } from './advisories/version-line.js';
export { UnreadableFile } from './formats/format.js';
export { isInventoryFile } from './formats/formats.js';
export { mergePackages, readInventory } from './formats/read.js';
export { isManifest } from './manifests/manifests.js';
export { asComponent, unlockedManifests } from './manifests/unlocked.js';
export { ecosystemKey, ECOSYSTEMS, knownEcosystem, packageKey } from './model/ecosystems.js';
export { type Fields, fieldsOf, groupBy, objectsOf, textOf } from './model/fields.js';
export { GAPS } from './model/package.js';
export type { Gap, Inventory, Package, Remark, Usage } from './model/package.js';
export { fromPurl } from './model/purl.js';
export { readVex, statementOn, type VexStatement } from './reports/read-vex.js';
export { type PackageFlaw, remediationFor, type Upgrade, upgradesFor } from './reports/upgrades.js';
export { type VexAnalysis, type VexEntry, writeCycloneDx } from './reports/write-cyclonedx.js';
export { compareVersions } from './versions/schemes.js';
