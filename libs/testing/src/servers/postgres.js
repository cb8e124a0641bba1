import { appendFileSync, chownSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { freePort, newFolder, Program, run } from './process.js';

/** Postgres refuses to run as root. */
const NOBODY = 65_534;
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** Debian keeps the server's programs off the PATH. */
function programPath(name) {
  const path = join(run('pg_config', ['--bindir']).trim(), name);
  return existsSync(path) ? path : name;
}

function writeOwn(path, content) {
  writeFileSync(path, content, { mode: 0o600 });
  if (user.uid) chownSync(path, user.uid, user.gid);
}

/** A Postgres of its own with a password. Given a certificate, it takes only TLS. */
export class Postgres {
  static async create({ password = 'only-for-checks', certificate } = {}) {
    const folder = newFolder();
    if (user.uid) chownSync(folder, user.uid, user.gid);
    writeOwn(join(folder, 'password'), password);
    const args =
      '-D data -U bartizan -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
    run(programPath('initdb'), args.split(' '), { cwd: folder, ...user });

    const port = await freePort();
    const data = (name) => join(folder, 'data', name);
    const settings = [
      `port = ${port}`,
      "listen_addresses = '127.0.0.1'",
      "unix_socket_directories = ''",
      'max_connections = 200',
      `ssl = ${certificate ? 'on' : 'off'}`,
    ];
    appendFileSync(data('postgresql.conf'), settings.join('\n'));
    if (certificate) {
      writeOwn(data('server.crt'), readFileSync(certificate.cert));
      writeOwn(data('server.key'), readFileSync(certificate.key));
      writeOwn(data('pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
    }
    const url = `postgres://bartizan:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres`;
    const server = Object.assign(new Postgres(), { folder, url });
    await server.start();
    return server;
  }

  async start() {
    const options = { cwd: this.folder, ...user };
    this.program = new Program(programPath('postgres'), ['-D', 'data'], options);
    await this.program.printed(/ready to accept connections/);
  }

  /** SIGINT is a clean, fast stop. SIGQUIT is a crash: the next start replays the log. */
  stop(signal = 'SIGINT') {
    return this.program.stop(signal);
  }

  async connect() {
    const client = new pg.Client({ connectionString: this.url });
    await client.connect();
    return client;
  }
}
