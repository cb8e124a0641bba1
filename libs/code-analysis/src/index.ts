// The engine itself loads only in the pool's threads.
export * from './findings/coverage.js';
export * from './findings/finding.js';
export * from './languages/languages.js';
export * from './pool/scan-pool.js';

export { leaksIn } from './engine/excerpt.js';
export { isBundlePath } from './project/not-own-code.js';
export { RULES } from './rules/index.js';
export { CATEGORIES } from './rules/rule.js';
export type { TeamRules } from './libraries/team-rules.js';
export { type Hazard, HAZARDS } from './values/hazards.js';
