export * from './alerts.js';
export * from './deliveries.js';
export * from './events.js';
export * from './inputs.js';
export * from './webhooks.js';
