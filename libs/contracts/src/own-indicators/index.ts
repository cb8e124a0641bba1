export * from './private.js';
export * from './report.js';
export * from './tags.js';
