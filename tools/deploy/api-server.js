import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newCertificate } from '#testing/servers/certificate.js';
import { freePort, newFolder, Program, run } from '#testing/servers/process.js';

const flags = (options) => Object.entries(options).map(([name, value]) => `--${name}=${value}`);

async function startEtcd() {
  const clients = `http://127.0.0.1:${await freePort()}`;
  const peers = `http://127.0.0.1:${await freePort()}`;
  const options = {
    'data-dir': join(newFolder(), 'etcd'),
    'listen-client-urls': clients,
    'advertise-client-urls': clients,
    'listen-peer-urls': peers,
    'initial-advertise-peer-urls': peers,
    'initial-cluster': `default=${peers}`,
  };
  await new Program('etcd', flags(options)).answers(`${clients}/health`);
  return clients;
}

/** A real API server on loopback, with no nodes. Returns a `kubectl` that knows no other cluster. */
export async function startApiServer() {
  const [folder, port, token] = [newFolder(), await freePort(), randomUUID()];
  const { cert, key } = newCertificate();
  writeFileSync(join(folder, 'tokens'), `${token},check,check,system:masters\n`);
  const options = {
    'etcd-servers': await startEtcd(),
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'endpoint-reconciler-type': 'none',
    'tls-cert-file': cert,
    'tls-private-key-file': key,
    'token-auth-file': join(folder, 'tokens'),
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://localhost',
    'service-account-key-file': cert,
    'service-account-signing-key-file': key,
    'service-cluster-ip-range': '10.96.0.0/16',
  };
  const server = new Program('kube-apiserver', flags(options));

  writeFileSync(join(folder, 'kubeconfig'), '');
  const client = flags({
    kubeconfig: join(folder, 'kubeconfig'),
    'cache-dir': folder,
    server: `https://127.0.0.1:${port}`,
    'certificate-authority': cert,
    token,
  });
  const kubectl = (args, items) => {
    const input = items && JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
    return run('kubectl', [...args, ...client, '--warnings-as-errors'], { input });
  };
  await server.printed(/Serving securely/);
  await server.until('the API server', () => {
    try {
      return kubectl(['get', '--raw', '/readyz']);
    } catch {
      return false;
    }
  });
  return kubectl;
}
