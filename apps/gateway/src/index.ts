export { createGateway, type Gateway } from './create-gateway.js';
export { GatewayOptions } from './config/gateway-options.js';
