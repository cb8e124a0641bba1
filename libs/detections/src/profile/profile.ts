import { FLAW_ROWS, type FlawKind } from './flaw-kinds.js';
import { type Platform, PLATFORMS, PRODUCT_KINDS, type ProductKind } from './product-kinds.js';
import { type Runtime, RUNTIMES } from './runtimes.js';

/** What the sources say of a CVE. */
export interface FlawFacts {
  id: string;
  title: string;
  description: string | null;
  vendor: string | null;
  product: string | null;
  cwes: string[];
  vector: string | null;
  /** Those of the packages that its advisories name. */
  ecosystems?: string[];
  /** Their names. */
  packages?: string[];
  /** A release of the package is itself hostile. */
  malware?: boolean;
}

/** From where it is exploited. `user` means that someone has to open or visit something. */
export type Reach = 'network' | 'user' | 'local' | 'unknown';

/** What kind of flaw it is, and in what. Every part of it is inferred. */
export interface Profile {
  product: ProductKind;
  /** Null when the record names none, as most server software runs on several. */
  platform: Platform | null;
  /** Of a package in one known ecosystem. */
  runtime?: Runtime;
  flaw: FlawKind;
  runsCode: boolean;
  reach: Reach;
  /** Null when the record does not say. */
  needsAccount: boolean | null;
  /** Whether the record speaks of a file that the victim opens. */
  byFile: boolean;
}

const RUNS_CODE =
  /code execution|command execution|execut\w+ (of )?(arbitrary |remote )?(code|commands)/i;
const BY_FILE =
  /(crafted|malicious) [\w. ]{0,30}(file|document|archive|pdf|attachment|shortcut)|opens? an? [\w ]{0,20}(file|document)/i;
const BY_VISIT =
  /crafted (html|web)|malicious (web|site|link|url)|visits?\b|clicks?\b|user interaction/i;
const LOCAL = /\blocal(ly)?\b(?! file)|physical access/i;
// Microsoft's words for the two are "an unauthorized attacker" and "an authorized attacker".
const WITHOUT_ACCOUNT = /unauthenticated|unauthorized attacker|without authentication|pre-auth/i;
const WITH_ACCOUNT = /\bauthenticated|authorized attacker|admin\w* (privileges|credentials) to/i;

const MAY_BUNDLE_PACKAGES: ProductKind[] = [
  'browser',
  'document_reader',
  'mobile',
  'operating_system',
  'hypervisor',
];

export function profileOf(facts: FlawFacts): Profile {
  const name = [facts.vendor, facts.product].filter(Boolean).join(' ');
  const text = `${facts.title}. ${facts.description ?? ''}`;
  const flaw = facts.malware ? 'malicious_code' : flawOf(facts);
  const { ecosystems = [] } = facts;
  const named = productOf(name, facts, flaw);
  // A flaw in a browser or a system stays that, although some package bundles the same code.
  const isPackage =
    ecosystems.length > 0 && (!facts.vendor || !MAY_BUNDLE_PACKAGES.includes(named));
  const product = isPackage ? 'library' : named;
  return {
    product,
    runtime:
      isPackage && ecosystems.length === 1 ? RUNTIMES.get(ecosystems[0] as string) : undefined,
    platform: PLATFORMS.find(([, words]) => words.test(name || facts.title))?.[0] ?? null,
    flaw,
    runsCode:
      RUNS_CODE.test(text) || FLAW_ROWS.some(([kind, row]) => kind === flaw && row.runsCode),
    reach: reachOf(facts.vector ?? '', text, product, flaw),
    needsAccount: needsAccount(facts.vector ?? '', text),
    byFile: BY_FILE.test(text),
  };
}

/** A title names the flaw as its authors saw it. A CWE is surer than words in a description. */
function flawOf({ title, description, cwes }: FlawFacts): FlawKind {
  const numbers = cwes.map((cwe) => Number(cwe.slice('CWE-'.length)));
  const byWords = (text: string): FlawKind | undefined =>
    FLAW_ROWS.find(([, { words }]) => words.test(text))?.[0];
  const byCwe = FLAW_ROWS.find(([, row]) => row.cwes.some((cwe) => numbers.includes(cwe)))?.[0];
  const named = byWords(title);
  // "Remote code execution" is the effect. The cause is more useful, where there is one.
  if (named && named !== 'code_execution') return named;
  return byCwe ?? byWords(description ?? '') ?? named ?? 'unknown';
}

const WEB_FLAWS: FlawKind[] = [
  'sql_injection',
  'file_upload',
  'cross_site',
  'request_forgery',
  'deserialisation',
  'code_injection',
  'path_traversal',
  'access_bypass',
];

function productOf(name: string, { title, description }: FlawFacts, flaw: FlawKind): ProductKind {
  const kindIn = (text: string): ProductKind | undefined =>
    PRODUCT_KINDS.find(([, words]) => words.test(text))?.[0];
  const named = kindIn(name);
  // "Windows" says little: the title tells its kernel from its web server or script engine.
  const kind = named === 'operating_system' ? kindIn(`${name} ${title}`) : (named ?? kindIn(title));
  if (kind) return kind;
  const isServed = /unauthenticated|\bhttp\b|remote attacker/i.test(description ?? '');
  return WEB_FLAWS.includes(flaw) || isServed ? 'server' : 'unknown';
}

function reachOf(vector: string, text: string, product: ProductKind, flaw: FlawKind): Reach {
  const isClient = product === 'browser' || product === 'document_reader';
  if (isClient || flaw === 'cross_site' || /\bUI:[RAP]/.test(vector)) return 'user';
  if (/\bAV:[NA]/.test(vector)) return 'network';
  const isSystem = ['operating_system', 'mobile', 'hypervisor'].includes(product);
  const needsUser = BY_VISIT.test(text) || BY_FILE.test(text);
  if (/\bAV:[LP]/.test(vector) || (LOCAL.test(text) && !/remote/i.test(text))) return 'local';
  if (isSystem && flaw === 'privilege_escalation') return 'local';
  if (isSystem && needsUser) return 'user';
  if (isSystem) return /remote|network/i.test(text) ? 'network' : 'local';
  return product === 'unknown' && !/remote|network/i.test(text) ? 'unknown' : 'network';
}

function needsAccount(vector: string, text: string): boolean | null {
  const required = /\b(?:PR|Au):([NLHSM])/.exec(vector)?.[1];
  if (required) return required !== 'N';
  if (WITHOUT_ACCOUNT.test(text)) return false;
  return WITH_ACCOUNT.test(text) ? true : null;
}
