export * from './findings.js';
export * from './rules.js';
export * from './threats.js';
export * from './triage.js';
