export * from './agent-scans.js';
export * from './code-scans.js';
export * from './tools.js';
