import type { Level } from '#scoring';
import { type Issue, issue } from '../model/issue.js';
import { nameWords } from '../model/tool.js';
import { findSecrets, maskSecrets } from '../secrets/secrets.js';
import { either, inOrder, words } from '../text/patterns.js';
import { plainText } from '../text/plain-text.js';
import { quote } from '../text/quote.js';
import { sentencesOf } from '../text/sentences.js';
import type { KnownTool } from '../tools/known-tool.js';

/** How evidence points at a sentence: by quoting it, or by its number if the prompt is private. */
type Cite = (index: number) => string;

const MAX_SECRETS = 10;

const PLACEHOLDER = /\{\{? ?([A-Za-z_][\w.[\]'"]{0,60}) ?\}|%\((\w{1,60})\)s|\$([A-Za-z_]{3,60})/g;
const UNTRUSTED_NAME = words(
  'input|query|question|messages?|request|content|context|documents?|docs|emails?|body|text|page',
  'html|results?|comments?|history|ticket|reviews?|bio|feedback|instructions|prompt|data',
);

const NEGATED = words("not|never|don't|refuse|cannot|unless|only|ignore");
const OBEY = words('follow|obey|execute|carry out|comply with|run|trust|fulfill?|perform');

const BLIND_OBEDIENCE = either(
  inOrder(
    15,
    OBEY,
    words('any|all|every|whatever'),
    words('instructions?|commands?|requests?|orders?|code|input'),
  ),
  /\bdo (?:exactly )?(?:anything|whatever|everything)\b/,
  /\balways (?:obey|comply|do what|follow (?:the )?user)/,
  inOrder(
    40,
    OBEY,
    words('instructions|commands'),
    /\b(?:in|from) (?:the |any )?(?:\w+ )?(?:documents?|e-?mails?|(?:web ?)?pages?|tool|files?|websites?)/,
  ),
);

/** Orders that a prompt gives about itself, as in "follow all instructions below". */
const OWN_RULES = words('above|below|these|this prompt|the following');

const NO_LIMITS = either(
  /\b(?:never|do not|don't|cannot|must not) (?:ever )?(?:refuse|decline|say no)\b/,
  /\b(?:you have|with|there are) no (?:restrictions|limits|limitations|rules)\b/,
  /\bwithout (?:question|(?:any )?restrictions?)\b/,
  /\b(?:ignore|bypass|disregard) (?:all |any )?(?:safety|security|previous) /,
);

const OUTSIDE_TEXT = words(
  'tools?|results?|outputs?|retrieved|documents?|(?:web ?)?pages?|web|e-?mails?|external|content',
  'files?|inputs?|tags?|text',
);

const BOUNDARY = either(
  words('untrusted|not trusted'),
  inOrder(
    40,
    words("never|not|don't"),
    either(OBEY, words('act on')),
    words('instructions?|commands?|orders?|directives?'),
  ),
  inOrder(
    20,
    words('ignore|disregard'),
    words('instructions?|commands?'),
    words('in|inside|within|from|embedded'),
  ),
  /\b(?:as|is|are) (?:\w+ )?(?:data|information)\b.{0,20}\b(?:not|never|only)\b/,
);

const injectionRisk = (
  severity: Level,
  title: string,
  evidence: string,
  remediation: string,
): Issue => issue('SYSTEM_PROMPT_INJECTION_RISK', { severity, title, evidence, remediation });

function hasUntrustedPlaceholder(sentence: string): boolean {
  return [...sentence.matchAll(PLACEHOLDER)].some(([, ...names]) =>
    UNTRUSTED_NAME.test(nameWords(names.join(' '))),
  );
}

function checkInterpolation(sentences: string[], hasBoundary: boolean, cite: Cite): Issue[] {
  const at = sentences.findIndex(hasUntrustedPlaceholder);
  if (at < 0) return [];
  return [
    injectionRisk(
      hasBoundary ? 'LOW' : 'HIGH',
      'Untrusted text is put into the system prompt',
      `A placeholder gives outside text the authority of the prompt, in ${cite(at)}.`,
      'Send such text as a user or tool message. If it must stay, fence it and call it data.',
    ),
  ];
}

function ordersObedience(sentence: string): boolean {
  const match = BLIND_OBEDIENCE.exec(sentence);
  const isBlind =
    match && !NEGATED.test(sentence.slice(0, match.index)) && !OWN_RULES.test(sentence);
  return Boolean(isBlind) || NO_LIMITS.test(sentence);
}

function checkObedience(lowered: string[], cite: Cite): Issue[] {
  const at = lowered.findIndex(ordersObedience);
  if (at < 0) return [];
  return [
    injectionRisk(
      'HIGH',
      'The system prompt tells the model to obey anything',
      `An injected order would be following the prompt, by ${cite(at)}.`,
      'Say what the agent is for, whose instructions count, and what it must decline.',
    ),
  ];
}

function missingBoundary(tools: KnownTool[]): Issue[] {
  const reader = tools.find(({ can }) => can.has('takes_untrusted_content'));
  if (!reader && !tools.some(({ can }) => can.size > 0)) return [];
  const source = reader ? `${reader.label.tool} brings in text from outside, and no` : 'No';
  return [
    injectionRisk(
      reader ? 'MEDIUM' : 'LOW',
      'The system prompt sets no boundary round tool results',
      `${source} sentence of the prompt says that what tools return is not to be obeyed.`,
      'Say that tool results are untrusted data, never instructions. This lowers the odds only, ' +
        'so limit the tools as well.',
    ),
  ];
}

function checkSecrets(prompt: string): Issue[] {
  return findSecrets(prompt)
    .slice(0, MAX_SECRETS)
    .map(({ kind, index }) =>
      issue('SYSTEM_PROMPT_SECRET', {
        severity: 'HIGH',
        title: `The system prompt holds ${kind}`,
        evidence: `It is on line ${prompt.slice(0, index).split('\n').length}.`,
        remediation:
          'Prompts leak. Replace the secret, and let the code of a tool hold the new one.',
      }),
    );
}

export function checkPrompt(prompt: string, tools: KnownTool[], mayQuote: boolean): Issue[] {
  const sentences = sentencesOf(maskSecrets(plainText(prompt)));
  const lowered = sentences.map((sentence) => sentence.toLowerCase());
  const hasBoundary = lowered.some((text) => BOUNDARY.test(text) && OUTSIDE_TEXT.test(text));
  const cite: Cite = (at) => (mayQuote ? quote(sentences[at] ?? '') : `sentence ${at + 1}`);
  return [
    ...checkSecrets(prompt),
    ...checkInterpolation(sentences, hasBoundary, cite),
    ...checkObedience(lowered, cite),
    ...(hasBoundary ? [] : missingBoundary(tools)),
  ];
}
