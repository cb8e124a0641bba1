import type { Level } from '#scoring';
import { type Issue, issue, type Skipped } from '../model/issue.js';
import { nameWords } from '../model/tool.js';
import { findSecrets, isSecretName } from '../secrets/secrets.js';
import { inspectUrl, type Reach, reachOf } from '../secrets/urls.js';
import { words } from '../text/patterns.js';
import { quote, showable } from '../text/quote.js';
import { isLiteralSecret, secretNameAt, wordsOf } from './command-line.js';
import type { McpServer } from './server.js';

const NO_AUTH =
  /^(?:|none|no|no ?auth\w*|null|false|off|disabled|anonymous|open|public|unauthenticated)$/;
const WEAK_AUTH = words('basic|digest|query|url|password|shared|static|ip');
const SOUND_AUTH = words(
  'o ?auth\\d?|oidc|openid|m ?tls|bearer|jwt|token|api ?key|key|sso|saml|iam|sigv4|hmac|certificate',
);

const WITHOUT_AUTH: Record<Reach, Level> = {
  public: 'CRITICAL',
  private: 'HIGH',
  loopback: 'MEDIUM',
};

/** Its own URL, or that which a bridge such as mcp-remote is given. */
function urlOf(server: McpServer): URL | undefined {
  const line = wordsOf(server);
  const isBridge = line.some((word) => /^(?:mcp-remote|mcp-proxy|supergateway)\b/.test(word));
  const url = server.url ?? (isBridge ? line.find((word) => /^https?:/i.test(word)) : undefined);
  return url && URL.canParse(url) ? new URL(url) : undefined;
}

export function checkTransport(server: McpServer): Issue[] {
  const url = urlOf(server);
  if (!url || !['http:', 'ws:'].includes(url.protocol) || reachOf(url) === 'loopback') return [];
  return [
    issue('INSECURE_TRANSPORT', {
      severity: reachOf(url) === 'public' ? 'HIGH' : 'MEDIUM',
      title: 'The server is reached without TLS',
      evidence: `Anyone on the path to ${showable(url.origin)} can read tokens and rewrite tools.`,
      remediation: 'Use an https or wss URL.',
    }),
  ];
}

export function checkAuth(server: McpServer): Issue[] {
  if (server.authMethod === undefined) return [];
  const method = nameWords(server.authMethod);
  const url = urlOf(server);
  const evidence = `auth_method is ${quote(server.authMethod)}.`;
  const remediation =
    'Require OAuth 2.1, with short-lived tokens that are issued for this server alone.';
  if (NO_AUTH.test(method)) {
    // A child process on standard input has no port to guard.
    if (!url && server.command.length > 0) return [];
    const severity = url ? WITHOUT_AUTH[reachOf(url)] : 'HIGH';
    const title = 'Whoever can reach the server can use its tools';
    return [issue('MISSING_AUTH', { severity, title, evidence, remediation })];
  }
  if (!WEAK_AUTH.test(method)) return [];
  const title = 'The server relies on a credential that is easily copied';
  return [issue('WEAK_AUTH', { severity: 'MEDIUM', title, evidence, remediation })];
}

export function unjudgedAuth(server: McpServer): Skipped[] {
  const check = 'authentication';
  if (server.authMethod !== undefined) {
    const method = nameWords(server.authMethod);
    if ([NO_AUTH, WEAK_AUTH, SOUND_AUTH].some((kind) => kind.test(method))) return [];
    const reason = `auth_method ${quote(server.authMethod)} is not a method that we know.`;
    return [{ check, reason, leavesDoubt: true }];
  }
  if (!server.url || server.headers.some(([name]) => isSecretName(name))) return [];
  if (server.isListed) {
    const reason =
      'A remote server listed its tools with no credential. Whether it runs them so was not tried.';
    return [{ check, reason }];
  }
  const reason =
    'A remote server has no auth_method or credential header. It may sign in by OAuth.';
  return [{ check, reason }];
}

function secretPlaces(server: McpServer): string[] {
  const holdsSecret = ([name, value]: [string, string]): boolean =>
    isLiteralSecret(name, value) || findSecrets(value).length > 0;
  const line = wordsOf(server);
  const inArgument = (word: string, at: number): boolean =>
    secretNameAt(line, at) !== undefined ||
    findSecrets(word).length > 0 ||
    (word.includes('://') && inspectUrl(word).secrets.length > 0);
  return [
    ...server.env.filter(holdsSecret).map(([name]) => `the variable ${showable(name, 100)}`),
    ...server.headers.filter(holdsSecret).map(([name]) => `the header ${showable(name, 100)}`),
    ...inspectUrl(server.url ?? '').secrets.map(({ place }) => `${showable(place)} of the URL`),
    ...line.flatMap((word, at) => (inArgument(word, at) ? `argument ${at}` : [])),
  ];
}

export function checkSecrets(server: McpServer): Issue[] {
  const places = secretPlaces(server);
  if (places.length === 0) return [];
  return [
    issue('EXPOSED_SECRET', {
      severity: 'HIGH',
      title: 'A secret is written into the configuration',
      evidence: `There is one in ${showable(places.join(', '), 1000)}.`,
      remediation:
        'Replace the secret if the file was ever shared. Refer to a variable or a secret store, ' +
        'and keep secrets out of URLs and arguments, which are logged.',
    }),
  ];
}
