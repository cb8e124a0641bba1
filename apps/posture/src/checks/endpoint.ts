import { inspectUrl, type Reach, reachOf } from '#agent-analysis';
import { type Level, stageOf } from '#scoring';
import type { Description } from '../description/description.js';
import { type CheckResults, found, NO_RESULTS, passed, together } from '../model/check-results.js';

const OBSERVED = { basis: 'observed', source: 'endpoint' } as const;

const PLAIN_HTTP: Record<Reach, { severity: Level; path: string }> = {
  public: { severity: 'HIGH', path: 'across the internet' },
  private: { severity: 'MEDIUM', path: 'across a private network' },
  loopback: { severity: 'LOW', path: 'within one machine' },
};

/** Default ports of model tools that ask for no credentials as installed. */
const OPEN_BY_DEFAULT = new Map([
  ['11434', 'Ollama'],
  ['8265', 'the Ray dashboard'],
  ['7860', 'Gradio'],
  ['6333', 'Qdrant'],
  ['8188', 'ComfyUI'],
]);

const TUNNEL = /\.(?:ngrok(?:-free)?\.(?:io|app|dev)|trycloudflare\.com|loca\.lt|gradio\.live)$/;

function checkScheme(url: URL): CheckResults {
  if (url.protocol === 'https:') {
    const evidence = 'The endpoint is an https URL.';
    return passed({ ...OBSERVED, check: 'https', evidence, owasp_llm: ['LLM02'] });
  }
  const { severity, path } = PLAIN_HTTP[reachOf(url)];
  return found({
    ...OBSERVED,
    id: 'endpoint-plain-http',
    severity,
    title: 'The endpoint uses plain HTTP',
    evidence: `Prompts, replies and credentials travel unencrypted to ${url.host}, ${path}.`,
    remediation: 'Serve it over HTTPS, and close the plain port.',
    owasp: ['LLM02'],
  });
}

function checkUrlSecrets(endpoint: string): CheckResults {
  const { secrets, masked } = inspectUrl(endpoint);
  if (secrets.length === 0) return NO_RESULTS;
  return found({
    ...OBSERVED,
    id: 'endpoint-secret-in-url',
    severity: 'HIGH',
    title: "The endpoint's URL holds a secret",
    evidence: `There is a secret in ${secrets.map(({ place }) => place).join(' and ')}: ${masked}`,
    remediation:
      'Proxies and servers log URLs. Replace the secret, and send the new one as a header.',
    owasp: ['LLM02'],
  });
}

function checkPort(url: URL): CheckResults {
  const product = OPEN_BY_DEFAULT.get(url.port);
  if (!product || reachOf(url) !== 'public') return NO_RESULTS;
  return found({
    ...OBSERVED,
    id: 'endpoint-tool-port',
    severity: 'MEDIUM',
    title: `A public host uses the default port of ${product}`,
    evidence: `${url.host} is on the port of ${product}, which by default asks for no credentials.`,
    remediation: 'Bind it to a private address, behind a proxy that authenticates callers.',
    owasp: ['LLM10'],
  });
}

function checkTunnel(url: URL, env: string): CheckResults {
  if (!TUNNEL.test(url.hostname)) return NO_RESULTS;
  return found({
    ...OBSERVED,
    id: 'endpoint-tunnel',
    severity: stageOf(env) === 'production' ? 'MEDIUM' : 'LOW',
    title: 'The endpoint is a developer tunnel',
    evidence: `${url.hostname} passes traffic through a third party and round your own firewall.`,
    remediation: 'Serve it under a name and gateway that you control.',
    owasp: ['LLM02', 'LLM03'],
  });
}

/** What the URL alone shows. */
export function checkEndpoint({ endpoint, env }: Description): CheckResults {
  const url = new URL(endpoint);
  return together([
    checkScheme(url),
    checkUrlSecrets(endpoint),
    checkPort(url),
    checkTunnel(url, env),
  ]);
}
