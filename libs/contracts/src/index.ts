import 'reflect-metadata';

export * from './auth/index.js';
export * from './core/index.js';
export * from './intel/index.js';
export * from './orchestrator/index.js';
export * from './posture/index.js';
export * from './redteam/index.js';
export * from './scanners/index.js';
