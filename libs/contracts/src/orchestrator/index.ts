export * from './alerts.js';
export * from './deliveries.js';
export * from './events.js';
export * from './reports.js';
export * from './runs.js';
export * from './steps.js';
export * from './webhook-inputs.js';
export * from './webhooks.js';
