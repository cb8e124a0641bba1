export * from './assessment/applicability.js';
export * from './assessment/gaps.js';
export * from './eu-tiers/classify.js';
export * from './frameworks/framework.js';
export * from './frameworks/frameworks.js';
