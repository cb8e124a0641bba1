import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf, StartError } from '../common/start-error.js';
import type { Settings } from '../settings/settings.js';

const DEFAULT_PORT = 3000;

/** With Node's 511, the system resets part of a burst of connections, which then get no 503. */
const BACKLOG = 4096;

export interface Listener {
  server: Server;
  listen(address: { host: string; port: number; backlog: number }): Promise<unknown>;
}

/** Listens on HOST and PORT, and returns the URL by which this machine reaches the server. */
export async function listen(listener: Listener, settings: Settings): Promise<string> {
  const { HOST: host, PORT: port = DEFAULT_PORT } = settings.values;
  try {
    await listener.listen({ host, port, backlog: BACKLOG });
  } catch (error) {
    throw new StartError(`Cannot listen on HOST ${host} and PORT ${port}: ${messageOf(error)}`);
  }
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  const bound = (listener.server.address() as AddressInfo).port;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${bound}`;
}
