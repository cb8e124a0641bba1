import { randomUUID } from 'node:crypto';
import { CVE } from './belongings.js';
import { PASSWORD } from './product.js';

/** Each route takes the fields that it knows, and ignores the others. */
export function bodyFor({ path }, owned, target) {
  const isAboutMembers = path.startsWith('/api/account/');
  const isTriage = path.endsWith('/triage');
  return {
    name: 'Changed',
    label: 'Changed',
    note: 'Changed',
    subject: 'Changed',
    message: 'Changed',
    email: `${randomUUID()}@example.com`,
    role: isAboutMembers ? 'owner' : undefined,
    status: isTriage ? undefined : 'closed',
    threat_id: CVE,
    current_password: PASSWORD,
    password: PASSWORD,
    confirm: owned.tenant,
    control_id: 'LLM01',
    base64: btoa('Changed'),
    new_password: 'another long password',
    entries: [{ vendor: 'Changed' }],
    indicators: [{ value: 'changed.example' }],
    values: ['changed.example'],
    add: ['changed'],
    url: target.endpoint,
    type: 'model',
    provider: 'openai',
    endpoint: target.endpoint,
    env: 'dev',
    target_asset_id: owned.asset,
    intensity: 'light',
    attack_categories: ['jailbreak'],
    finding_id: owned.finding,
    framework_id: 'owasp-llm',
    org_context: 'Changed',
    ai_use_cases: ['A chat bot'],
    answers: [{ control_id: 'LLM01', status: 'implemented' }],
  };
}
