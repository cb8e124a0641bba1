import { type Reach, reachOf } from '#agent-analysis';
import { utcDay } from '#contracts';
import type { Level } from '#scoring';
import type { Description } from '../description/description.js';
import {
  type CheckResults,
  found,
  NO_RESULTS,
  notRun,
  passed,
  together,
} from '../model/check-results.js';
import type { Answer, Probe } from '../model/probe-result.js';
import { PROBE_ORIGIN } from './endpoint-probe.js';

const OBSERVED = { basis: 'observed', source: 'endpoint' } as const;

const TLS_FAILURE = /certificate|altnames|\bSSL\b|ssl3?_|tls_/i;

const OPEN_SEVERITY: Record<Reach, Level> = {
  public: 'CRITICAL',
  private: 'HIGH',
  loopback: 'HIGH',
};

type Access = 'open' | 'guarded' | 'validates' | 'unclear';

function accessShownBy({ method, status, isHtml }: Answer): Access {
  if (status === 401 || status === 403) return 'guarded';
  // A web page may be the sign-in form.
  if (status >= 200 && status < 300 && !isHtml) return 'open';
  return method === 'POST' && (status === 400 || status === 422) ? 'validates' : 'unclear';
}

/** A model is called by POST, so that answer counts before a GET's, which may be a health page. */
function telling({ answers }: Probe): Answer | undefined {
  const clear = answers.filter((answer) => accessShownBy(answer) !== 'unclear');
  const by = (method: string): Answer | undefined => clear.find((a) => a.method === method);
  return by('POST') ?? by('GET');
}

export function authenticationSeen(probe: Probe): boolean {
  const answer = telling(probe);
  return answer !== undefined && accessShownBy(answer) !== 'validates';
}

function checkAuthentication({ endpoint, controls }: Description, probe: Probe): CheckResults {
  const answer = telling(probe);
  if (!answer) {
    const seen = probe.answers.map(({ method, status }) => `${method} ${status}`).join(', ');
    return notRun('authentication', `The answers (${seen}) do not show whether it is needed.`);
  }
  const { method, status } = answer;
  const evidence = `On ${utcDay(probe.at)}, a ${method} with no credentials got ${status}.`;
  const access = accessShownBy(answer);
  if (access === 'guarded') {
    return passed({ ...OBSERVED, check: 'authentication', evidence, owasp_llm: ['LLM10'] });
  }
  const isOpen = access === 'open';
  return found({
    ...OBSERVED,
    id: isOpen ? 'endpoint-no-authentication' : 'endpoint-reads-before-authentication',
    severity: isOpen ? OPEN_SEVERITY[reachOf(new URL(endpoint))] : 'MEDIUM',
    title: isOpen
      ? 'The endpoint answers without credentials'
      : "The endpoint reads a request's body without asking for credentials",
    evidence: evidence + (controls.authentication ? ' Authentication is declared.' : ''),
    remediation: 'Refuse with 401 any request that has no valid key or token, before reading it.',
    owasp: ['LLM02', 'LLM10'],
  });
}

function checkCors({ answers, at }: Probe): CheckResults {
  const welcoming = answers.filter(({ allowedOrigin }) => allowedOrigin !== 'none');
  const asked = `On ${utcDay(at)}, the origin ${PROBE_ORIGIN} was`;
  if (welcoming.length === 0) {
    const evidence = `${asked} not allowed.`;
    return passed({ ...OBSERVED, check: 'cors', evidence, owasp_llm: ['LLM02'] });
  }
  // Browsers send no cookies to an origin of `*`.
  const withCookies = welcoming.some((a) => a.allowedOrigin === 'reflected' && a.allowsCredentials);
  return found({
    ...OBSERVED,
    id: 'endpoint-open-cors',
    severity: withCookies ? 'HIGH' : 'LOW',
    title: `Any web site may call the endpoint${withCookies ? ' as a signed-in visitor' : ''}`,
    evidence: `${asked} allowed${withCookies ? ', with credentials' : ''}.`,
    remediation: 'Allow only the origins of your own pages.',
    owasp: ['LLM02'],
  });
}

function checkFailure(failure: string, at: string): CheckResults {
  const evidence = `On ${utcDay(at)}: ${failure}`;
  // The message starts with the host, whose name could match.
  if (TLS_FAILURE.test(failure.slice(failure.indexOf(' ')))) {
    return found({
      ...OBSERVED,
      id: 'endpoint-bad-tls',
      severity: 'HIGH',
      title: "The endpoint's TLS is not trusted",
      evidence,
      remediation:
        'Serve a current certificate for this name over TLS 1.2 or later. If your own authority ' +
        'signs it, give Bartizan that authority in NODE_EXTRA_CA_CERTS.',
      owasp: ['LLM02'],
    });
  }
  return found({
    id: 'endpoint-unreachable',
    severity: 'MEDIUM',
    title: 'The endpoint did not answer, so its TLS, CORS and authentication are unknown',
    basis: 'unknown',
    source: 'endpoint',
    evidence,
    remediation: 'Check the URL and that Bartizan can reach it, then scan again.',
    owasp: [],
  });
}

export function checkProbe(asset: Description, probe: Probe): CheckResults {
  if (probe.failure !== null) return checkFailure(probe.failure, probe.at);
  const evidence = `On ${utcDay(probe.at)}, the certificate was valid for the host.`;
  const tls =
    new URL(asset.endpoint).protocol === 'https:'
      ? passed({ ...OBSERVED, check: 'tls', evidence, owasp_llm: ['LLM02'] })
      : NO_RESULTS;
  return together([tls, checkAuthentication(asset, probe), checkCors(probe)]);
}
