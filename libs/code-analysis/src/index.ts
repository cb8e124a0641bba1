// The engine itself loads only in the pool's threads.
export * from './findings/finding.js';
export * from './languages/languages.js';
export * from './pool/scan-pool.js';

export { RULES } from './rules/index.js';
export { CATEGORIES } from './rules/rule.js';
