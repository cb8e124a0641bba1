import type { Hazard } from '../values/hazards.js';
import type { Origin } from '../values/taint.js';
import { AI } from './ai.js';
import { AUTH } from './auth.js';
import { CONFIGURED_ACCESS, CONFIGURED_INJECTION } from './configuration.js';
import { CRYPTO } from './crypto.js';
import { INJECTION, SSRF } from './injection.js';
import { BACKTRACKING } from './regexes.js';
import { CATEGORIES, type Category, type Rule } from './rule.js';
import { SECRETS } from './secrets.js';

const BY_CATEGORY = {
  injection: { ...INJECTION, ...BACKTRACKING, ...CONFIGURED_INJECTION },
  auth: { ...AUTH, ...CONFIGURED_ACCESS },
  secrets: SECRETS,
  crypto: CRYPTO,
  ssrf: SSRF,
  ai_llm: AI,
};

export type RuleId = { [C in Category]: keyof (typeof BY_CATEGORY)[C] }[Category];

export const RULES = Object.fromEntries(
  CATEGORIES.flatMap((category) =>
    Object.entries<Rule>(BY_CATEGORY[category]).map(([id, rule]) => [
      id,
      { ...rule, id, category },
    ]),
  ),
) as Record<RuleId, Rule & { id: RuleId; category: Category }>;

const FLOW_RULES: Record<Hazard, [usual: RuleId, fromModel?: RuleId]> = {
  sql: ['sql-injection', 'model-output-sql'],
  nosql: ['nosql-injection'],
  command: ['command-injection', 'model-output-command'],
  code: ['code-injection', 'model-output-code'],
  template: ['template-injection', 'model-output-code'],
  xss: ['xss', 'model-output-html'],
  path: ['path-traversal', 'model-output-path'],
  include: ['file-inclusion', 'model-output-path'],
  ldap: ['ldap-injection'],
  xpath: ['xpath-injection'],
  xxe: ['xxe'],
  deserialize: ['unsafe-deserialization'],
  header: ['header-injection'],
  log: ['log-injection'],
  redirect: ['open-redirect'],
  ssrf: ['ssrf', 'model-output-request'],
  prompt: ['prompt-injection'],
  assign: ['mass-assignment'],
  regex: ['regex-injection'],
  format: ['format-injection'],
  reflection: ['unsafe-reflection'],
  session: ['untrusted-session-data'],
};

export function ruleForFlow(hazard: Hazard, origin: Origin): RuleId {
  if (origin === 'archive') return 'archive-traversal';
  const [usual, fromModel = usual] = FLOW_RULES[hazard];
  return origin === 'model' || origin === 'tool' ? fromModel : usual;
}
