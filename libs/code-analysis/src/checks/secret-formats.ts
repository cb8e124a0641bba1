// Secrets that are known by their form. They are sought in the text, so comments count too.
import type { RuleId } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { isPlaceholder } from './secret-names.js';

const TOKENS = [
  /(?:AKIA|ASIA)[A-Z2-7]{16}\b/,
  /gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}/,
  /glpat-[\w-]{20,100}/,
  /sk-(?:ant|proj|svcacct|or)-[\w-]{20,300}|sk-[A-Za-z\d]{32,100}/,
  /[sr]k_live_[A-Za-z\d]{16,200}|whsec_[A-Za-z\d+/]{24,100}/,
  /xox[abprs]-[A-Za-z\d-]{20,200}|hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,40}/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /(?:hf|gsk|npm|r8)_[A-Za-z\d]{34,60}\b/,
  /pypi-AgE[\w-]{50,300}|GOCSPX-[\w-]{28}|sb_secret_[\w-]{20,100}/,
];

function isServiceKey(token: string): boolean {
  return Buffer.from(token.split('.')[1] ?? '', 'base64url')
    .toString()
    .includes('"service_role"');
}

const isRandom = (token: string): boolean =>
  !/example|x{6}|your/i.test(token) && new Set(token).size >= 10;
const isOwn = (password: string): boolean =>
  !isPlaceholder(password) &&
  !/^(pass(word|wd)?|pwd|secret|user(name)?|bar)$|[{}$]/i.test(password);

interface Format {
  rule: RuleId;
  /** Its first group, if it has one, is the secret. */
  pattern: RegExp;
  holds: (secret: string) => boolean;
  isWeak?: boolean;
}

const FORMATS: Format[] = [
  {
    rule: 'provider-token',
    pattern: new RegExp(`\\b(?:${TOKENS.map(({ source }) => source).join('|')})`, 'g'),
    holds: isRandom,
  },
  // Firebase and Maps keys have this form too, and are meant to be public.
  { rule: 'provider-token', pattern: /\bAIza[\w-]{35}/g, holds: isRandom, isWeak: true },
  {
    rule: 'private-key',
    pattern:
      /-----BEGIN [A-Z ]{0,12}PRIVATE KEY-----(?:[\s"'+,]|\\[nr]){0,80}([A-Za-z\d+/]{40}[^-]{0,8000})/g,
    holds: () => true,
  },
  {
    rule: 'supabase-service-key',
    pattern: /\beyJ[\w-]{10,200}\.eyJ[\w-]{10,1000}\.[\w-]{20,200}/g,
    holds: isServiceKey,
  },
  {
    rule: 'hardcoded-password',
    pattern:
      /\b(?:postgres(?:ql)?|mysql|mongodb|rediss?|amqps?|mssql)(?:\+\w{1,20})?:\/\/[\w.-]{0,60}:([^\s@/'"]{3,100})@/g,
    holds: isOwn,
  },
  {
    rule: 'hardcoded-password',
    pattern: /;\s?(?:Password|Pwd|AccountKey)=([^\s;'"]{3,200})/gi,
    holds: isOwn,
  },
];

export function findSecrets(text: string): Match[] {
  return FORMATS.flatMap(({ rule, pattern, holds, isWeak }) =>
    [...text.matchAll(pattern)].flatMap((found) => {
      const secret = found[1] ?? found[0];
      const at = { start: found.index, end: found.index + found[0].length };
      return holds(secret) ? [{ rule, at, secret, isWeak }] : [];
    }),
  );
}
