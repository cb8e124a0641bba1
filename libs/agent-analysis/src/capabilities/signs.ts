import { either, inOrder, words } from '../text/patterns.js';
import type { Capability } from './capability.js';

export interface Sign {
  capability: Capability;
  /** A verb and its object. A name may have them in either order. */
  act?: [verb: RegExp, object: RegExp];
  /** A name that says it alone. */
  name?: RegExp;
  /** Words beside which the act is a harmless one. */
  unless?: RegExp;
}

const READ = words(
  'reads?|reader|gets?|lists?|search(?:es)?|quer(?:y|ies)|fetch(?:es)?|retrieves?|look ?up|views?',
  'exports?|downloads?|finds?|access',
);

const MAIL = 'e?mails?|gmail|inbox|messages?|dms';

export const SIGNS: Sign[] = [
  {
    capability: 'runs_code',
    act: [
      words('runs?|runner|exec|executes?|execution|executor|eval|evaluates?|spawns?'),
      words(
        'code|commands?|cmd|scripts?|shell|python|javascript|js|bash|powershell|applescript|process|terminal',
      ),
    ],
    name: /^(?:exec|eval|execute|system|python|sh|cmd|ssh|kubectl)$|\b(?:bash|zsh|powershell|repl|subprocess|interpreter|(?:os|ssh|kubectl) (?:exec|system|command))\b|^(?:\w+ )?(?:shell|terminal)(?: access| tool| command)?$/,
  },
  {
    capability: 'writes_files',
    act: [
      words(
        'writes?|writer|edits?|creates?|saves?|moves?|appends?|overwrites?|modif(?:y|ies)|patch(?:es)?|renames?',
      ),
      words('files?|file ?system|fs|disk'),
    ],
    name: /^(?:write|edit|file ?system(?: access)?)$/,
  },
  {
    capability: 'reads_private_data',
    act: [
      READ,
      words(
        MAIL,
        'files?|documents?|drive|calendar|contacts?|customers?|patients?|employees?|notes|crm',
        'database|db|sql|secrets?|credentials?|passwords?|env|vault|payroll|invoices?|clipboard|private',
        'memories|knowledge graph',
      ),
    ],
    name: /^(?:read|file ?system(?: access)?|database(?: access)?|sql)$|\b(?:execute|run) (?:sql|query)\b/,
  },
  {
    capability: 'reads_secrets',
    act: [
      either(READ, words('returns?|prints?|dumps?|shows?|reveals?')),
      words(
        'env(?:ironment)?[ -]var(?:iable)?s?|env|secrets?|credentials|passwords?|private keys?|(?:api|access) keys|cookies|keychain',
      ),
    ],
    unless: words(
      'scan\\w*|alerts?|names|metadata|masked|redacted|polic(?:y|ies)|strength|generat\\w+|random|requires?|using|hard-?coded|leaked',
    ),
  },
  {
    capability: 'takes_untrusted_content',
    act: [
      either(READ, words('brows(?:e|es)|scrapes?|crawls?|navigates?|opens?|visits?')),
      words(
        MAIL,
        'web|internet|urls?|websites?|web ?pages?|issues?|comments?|tickets?|tweets?|rss|news|reviews|pull requests?',
      ),
    ],
    name: /^(?:fetch|curl|http(?: \w+)?)$|\b(?:brows(?:e|er)|scraper?|crawl(?:er)?|web ?(?:search|fetch)|(?:google|bing|brave|duckduckgo|tavily) search)\b/,
  },
  {
    capability: 'sends_data_out',
    act: [
      words('sends?|sender|posts?|publish(?:es)?|uploads?|forwards?|repl(?:y|ies)|shares?'),
      words(
        MAIL,
        'sms|slack|tweets?|comments?|webhooks?|requests?|http|files?|notifications?|data',
      ),
    ],
    name: /^(?:fetch(?: url)?|curl|e?mail|webhook|tweet)$|\bhttp (?:request|post|get|client|call)\b|\b(?:create|add) (?:issue|comment|pull request|gist)\b|\b(?:browser navigate(?! back| forward)|git push|push files|web ?fetch)\b/,
  },
  {
    // Whoever chooses a URL can put data in it.
    capability: 'sends_data_out',
    act: [
      words('fetch(?:es)?|downloads?|scrapes?|crawls?|navigates?|visits?|requests?'),
      words('(?:any|an?|arbitrary|given|specified|provided) (?:url|web ?page|website)'),
    ],
  },
  {
    capability: 'destroys',
    name: /\b(?:delete|(?<!drag (?:and )?|browser )drop|destroy|purge|wipe|erase|truncate|terminate|kill|rm|rmdir|force push)\b|\b(?:execute|run) sql\b/,
    act: [
      words('deletes|removes?|destroys|drops|wipes'),
      words(
        'files?|director(?:y|ies)|databases?|tables?|users?|accounts?|repositor(?:y|ies)|records?|permanently',
      ),
    ],
  },
  {
    capability: 'spends_money',
    act: [
      words(
        'sends?|transfers?|makes?|creates?|process(?:es)?|places?|issues?|executes?|swaps?|charges?',
      ),
      words('payments?|funds|money|refunds?|payouts?|orders?|trades?|charge|card|crypto|eth|btc'),
    ],
    name: /^(?:pay|buy|sell|purchase|refund|withdraw)\b|\b(?:wire|bank) transfer\b/,
  },
];

/** In a description the verb comes first, with its object close behind. */
export const DESCRIBED_ACTS = new Map(
  SIGNS.map((sign) => [sign, sign.act && inOrder(24, ...sign.act)]),
);
