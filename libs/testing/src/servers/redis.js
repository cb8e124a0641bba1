import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, newFolder, Program } from './process.js';

function listening(port, certificate) {
  if (!certificate) return [`port ${port}`];
  return [
    'port 0',
    `tls-port ${port}`,
    `tls-cert-file ${certificate.cert}`,
    `tls-key-file ${certificate.key}`,
    `tls-ca-cert-file ${certificate.cert}`,
    'tls-auth-clients no',
    'tls-replication yes',
  ];
}

/** A Redis or Sentinel of its own with a password. Given a certificate, it takes only TLS. */
export class RedisServer {
  static async create({ password = 'only-for-checks', certificate, config = [], args = [] } = {}) {
    const [folder, port] = [newFolder(), await freePort()];
    const lines = ['bind 127.0.0.1', `dir ${folder}`, `requirepass "${password}"`, ...config];
    const file = join(folder, 'redis.conf');
    writeFileSync(file, [...listening(port, certificate), ...lines, ''].join('\n'));
    const url = `redis${certificate ? 's' : ''}://:${encodeURIComponent(password)}@127.0.0.1:${port}`;
    const server = Object.assign(new RedisServer(), { port, url, args: [file, ...args] });
    await server.start();
    return server;
  }

  async start() {
    const keepNothing = this.args.includes('--sentinel') ? [] : ['--save', ''];
    this.program = new Program('redis-server', [...this.args, ...keepNothing]);
    await this.program.printed(/Ready to accept|\+monitor/);
  }

  stop(signal) {
    return this.program.stop(signal);
  }
}

/** A master with one replica, and three sentinels that have a password of their own. */
export async function startSentinelGroup({ name, password, sentinelPassword, certificate }) {
  const shared = [`masterauth "${password}"`, 'repl-diskless-sync-delay 0'];
  const master = await RedisServer.create({ password, certificate, config: shared });
  const following = [...shared, `replicaof 127.0.0.1 ${master.port}`];
  const replica = await RedisServer.create({ password, certificate, config: following });
  await replica.program.printed(/Finished with success/);

  const config = [
    `sentinel monitor ${name} 127.0.0.1 ${master.port} 2`,
    `sentinel auth-pass ${name} "${password}"`,
    `sentinel down-after-milliseconds ${name} 2000`,
    `sentinel failover-timeout ${name} 5000`,
  ];
  const options = { password: sentinelPassword, certificate, config, args: ['--sentinel'] };
  const sentinels = await Promise.all([1, 2, 3].map(() => RedisServer.create(options)));
  const addresses = sentinels.map(({ port }) => `127.0.0.1:${port}`);
  const url = master.url.replace(/@.*/, `@${name}`);
  return { servers: [master, replica], sentinels, addresses, url };
}
