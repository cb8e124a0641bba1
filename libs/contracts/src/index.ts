import 'reflect-metadata';

export * from './core/index.js';
export * from './operations/index.js';
export * from './auth/index.js';
export * from './intel/index.js';
export * from './agents/index.js';
export * from './posture/index.js';
export * from './redteam/index.js';
export * from './code/index.js';
export * from './playbooks/index.js';
export * from './orchestrator/index.js';
export * from './triage/index.js';
export * from './webhooks/index.js';
export * from './rules/index.js';
export * from './own-indicators/index.js';
