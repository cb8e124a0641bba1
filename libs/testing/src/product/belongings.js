// One of everything that an account can own, made through the API, and the routes that name each.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { register, scan } from '../builders/assets.js';
import { PASSWORD } from './product.js';

export const CVE = 'CVE-2025-90001';

async function bodyOf(request) {
  const { status, body, text } = await request;
  if (status >= 300) throw new Error(text);
  return body;
}

async function team(product, owner, mark) {
  const invite = () =>
    bodyOf(owner.post('/api/account/invitations', { email: `${randomUUID()}@${mark}.example` }));
  const { token } = await invite();
  const joining = { token, password: PASSWORD };
  const { user } = await bodyOf(product.anonymous.post('/api/auth/accept-invitation', joining));
  const { email } = (await bodyOf(owner.get('/api/account'))).user;
  await bodyOf(product.login(email));
  const { sessions } = await bodyOf(owner.get('/api/auth/sessions'));
  const tenant = await owner.post('/api/account/tenants', { name: mark });
  return {
    member: user.id,
    session: sessions.find(({ current }) => !current).id,
    invitation: (await invite()).id,
    // A tenant is refused, as it can have none.
    tenant: tenant.body.id,
    key: (await product.key(owner, { label: mark })).id,
    otherKey: (await product.key(owner, { label: mark })).id,
  };
}

async function engage(owner, target_asset_id) {
  const policies = [
    { id: 'homes', rule: 'No.', asks: 'Where?', broken_if: { reveals: 'Alder Row' } },
  ];
  const input = { target_asset_id, intensity: 'light', attack_categories: ['jailbreak'], policies };
  const { engagement_id: id } = await bodyOf(owner.post('/api/ai-security/redteam/engage', input));
  const read = () => bodyOf(owner.get(`/api/ai-security/redteam/${id}`));
  while ((await read()).status === 'running') await sleep(100);
  return id;
}

async function posture(owner, mark, { endpoint, connection }) {
  const components = [{ ecosystem: 'PyPI', name: 'acme-flow-ai', version: '1.0' }];
  const details = { name: mark, endpoint, connection, components, system_prompt: `Serve ${mark}.` };
  const asset = await register(owner, details);
  const { scan_id, findings } = await scan(owner, asset);
  await bodyOf(owner.patch(`${asset.path}/triage`, { finding_id: findings[0].id, note: mark }));
  const asked = { framework_id: 'owasp-llm', org_context: mark, ai_use_cases: [mark] };
  const assessment = await bodyOf(owner.post('/api/ai-security/governance/assess', asked));
  const assessed = `/api/ai-security/governance/assessments/${assessment.assessment_id}`;
  await bodyOf(
    owner.patch(assessed, { answers: [{ control_id: 'LLM02', status: 'partial', notes: mark }] }),
  );
  const file = await bodyOf(
    owner.post(`${assessed}/files`, {
      control_id: 'LLM02',
      name: `${mark}.txt`,
      base64: btoa(mark),
    }),
  );
  return {
    asset: asset.asset_id,
    scan: scan_id,
    finding: findings[0].id,
    assessment: assessment.assessment_id,
    file: file.id,
    earlierEngagement: await engage(owner, asset.asset_id),
    engagement: await engage(owner, asset.asset_id),
  };
}

async function intel(owner, mark, { endpoint }) {
  const add = async (path, input) =>
    (await bodyOf(owner.post(`/api/v1/intel/${path}`, input))).data;
  await bodyOf(owner.patch(`/api/v1/intel/threats/${CVE}/triage`, { note: mark }));
  await bodyOf(owner.get(`/api/threat-intel/${CVE}/playbook`));
  const asked = { subject: mark, message: mark, threat_id: CVE };
  const tag = mark.toLowerCase();
  await add('iocs/private', { indicators: [{ value: 'own.example', note: mark, tags: [tag] }] });
  const webhook = await add('webhooks', {
    name: mark,
    url: endpoint,
    events: ['threat.escalated'],
  });
  return {
    watchlist: (await add('watchlists', { name: mark, entries: [{ vendor: 'Example' }] })).id,
    supportRequest: (await bodyOf(owner.post('/api/support/requests', asked))).id,
    tag,
    webhook: webhook.id,
    delivery: (await add(`webhooks/${webhook.id}/test`)).delivery_id,
  };
}

/** Returns the ids. Each thing has `mark` in its text. `target` is a mock from redteam/targets.js. */
export async function furnish(product, owner, mark, target) {
  return {
    ...(await team(product, owner, mark)),
    ...(await posture(owner, mark, target)),
    ...(await intel(owner, mark, target)),
  };
}

/** By the start of a path, the things whose ids it takes. The first match counts. */
const IN_PATH = [
  ['/api/auth/sessions/{id}', 'session'],
  ['/api/developer/keys/{id}/rotate', 'otherKey'],
  ['/api/developer/keys/{id}', 'key'],
  ['/api/account/members/{id}', 'member'],
  ['/api/account/invitations/{id}', 'invitation'],
  ['/api/account/tenants/{id}', 'tenant'],
  ['/api/support/requests/{id}', 'supportRequest'],
  ['/api/v1/intel/watchlists/{id}', 'watchlist'],
  ['/api/v1/intel/iocs/tags/{tag}', 'tag'],
  ['/api/v1/intel/webhooks/{id}', 'webhook', 'delivery'],
  ['/api/ai-security/assets/{id}', 'asset', 'scan'],
  ['/api/ai-security/governance/assessments/{id}', 'assessment', 'file'],
  ['/api/ai-security/redteam/{id}', 'engagement'],
];

/** Undefined where the path names nothing that an account owns. */
export function idsInPath(path, owned) {
  const [, ...things] = IN_PATH.find(([start]) => path.startsWith(start)) ?? [];
  return things.length > 0 ? things.map((thing) => owned[thing]) : undefined;
}
