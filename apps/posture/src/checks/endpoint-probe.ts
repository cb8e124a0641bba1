import { inspectUrl, MASK } from '#agent-analysis';
import { isCustom, storableText } from '#contracts';
import { type Egress, EgressError, type EgressRequest } from '#platform';
import type { Description } from '../description/description.js';
import type { Answer, Probe } from '../model/probe-result.js';

/** An origin that no site can have. */
export const PROBE_ORIGIN = 'https://bartizan-probe.invalid';

const TIMEOUT_MS = 4000;

type Question = Pick<EgressRequest, 'method' | 'headers' | 'body'>;

const PREFLIGHT: Question = {
  method: 'OPTIONS',
  headers: { 'access-control-request-method': 'POST' },
};

/** No chat API runs a model for this. */
const EMPTY_POST: Question = {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: '{}',
};

function questionsFor({ type, connection }: Description): Question[] {
  // Any POST might start a pipeline, or do anything at all on a custom API.
  const mayPost = type !== 'pipeline' && !isCustom(connection);
  return [{ method: 'GET' }, PREFLIGHT, ...(mayPost ? [EMPTY_POST] : [])];
}

function allowedOrigin(header: unknown): Answer['allowedOrigin'] {
  if (header === '*') return 'any';
  return header === PROBE_ORIGIN ? 'reflected' : 'none';
}

async function ask(egress: Egress, url: string, question: Question): Promise<Answer> {
  const response = await egress.request({
    ...question,
    purpose: 'target',
    url,
    headers: { ...question.headers, origin: PROBE_ORIGIN },
    timeoutMs: TIMEOUT_MS,
    maxBytes: 0,
  });
  response.discard();
  const { status, headers } = response;
  return {
    method: question.method ?? 'GET',
    status,
    isHtml: /html/i.test(String(headers['content-type'])),
    allowedOrigin: allowedOrigin(headers['access-control-allow-origin']),
    allowsCredentials: headers['access-control-allow-credentials'] === 'true',
  };
}

function withoutSecrets(endpoint: string): string {
  const { origin, pathname, searchParams } = new URL(inspectUrl(endpoint).masked);
  const kept = [...searchParams].filter((pair) => !pair.includes(MASK));
  return origin + pathname + (kept.length > 0 ? `?${new URLSearchParams(kept).toString()}` : '');
}

/** Only for an endpoint that may be red-teamed. */
export async function probeEndpoint(egress: Egress, asset: Description): Promise<Probe> {
  const url = withoutSecrets(asset.endpoint);
  const probe: Probe = { at: new Date().toISOString(), answers: [], failure: null };
  for (const question of questionsFor(asset)) {
    try {
      probe.answers.push(await ask(egress, url, question));
    } catch (error) {
      if (!(error instanceof EgressError)) throw error;
      if (probe.answers.length > 0) continue;
      return { ...probe, failure: storableText(error.message.slice(0, 300)).trim() };
    }
  }
  return probe;
}
