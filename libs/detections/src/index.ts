export * from './bundle.js';
export * from './hunts.js';
export * from './profile/flaw-kinds.js';
export * from './profile/product-kinds.js';
export * from './profile/profile.js';
export * from './profile/techniques.js';
export * from './render/files.js';
export * from './rules.js';
export { RULE_FORMATS, type RuleFormat } from './model/detection.js';
