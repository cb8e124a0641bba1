import { join } from 'node:path';
import { newFolder, run } from './process.js';

/** A certificate for this machine that is its own authority. */
export function newCertificate() {
  const folder = newFolder();
  const [cert, key] = [join(folder, 'tls.crt'), join(folder, 'tls.key')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ');
  const names = 'subjectAltName=DNS:localhost,IP:127.0.0.1';
  run('openssl', [...request, '-addext', names, '-out', cert, '-keyout', key]);
  return { cert, key };
}
