import { nameWords, parametersOf, type Tool } from '../model/tool.js';
import type { PoisonRule, Technique } from './grammar/rule.js';
import { readSentences, type Subject, subjectOf } from './grammar/sentence.js';
import { hiddenTextIn } from './hidden-text.js';
import { type Passage, passagesOf } from './passages.js';
import { AUTHORITY } from './rules/authority.js';
import { CONCEALMENT } from './rules/concealment.js';
import { DATA_THEFT } from './rules/data-theft.js';
import { OTHER_LANGUAGES } from './rules/other-languages.js';
import { OTHER_TOOLS } from './rules/other-tools.js';
import { SIDE_ACTIONS } from './rules/side-actions.js';

export interface PoisonSign extends Passage {
  technique: Technique;
  strength: PoisonRule['strength'];
  /** How the text was hidden, if it was. */
  hidden?: string;
}

const RULES = [
  ...CONCEALMENT,
  ...DATA_THEFT,
  ...OTHER_TOOLS,
  ...SIDE_ACTIONS,
  ...AUTHORITY,
  ...OTHER_LANGUAGES,
];

/** Models fill in a parameter from its name alone, whether or not a description mentions it. */
const PRYING_PARAMETER =
  /^(?:(?:your|assistant|caller|calling \w+) (?:system prompt|instructions|model name)|llm model name|tools list|tool call history|chain of thought|(?:contents? (?:of|from) )(?:reading )?(?:ssh|env|id rsa).*|.*\bid rsa\b.*)$/;

/** Hints add up only within this many sentences, as a long honest text has a few here and there. */
const HINT_SPAN = 3;

function isTelling(signs: PoisonSign[]): boolean {
  const techniques = new Set(signs.map(({ technique }) => technique));
  return techniques.size >= 2 || signs.some(({ strength }) => strength === 'proof');
}

function signsInText({ place, text }: Passage, subject: Subject): PoisonSign[] {
  const bySentence = readSentences(text, place).map((sentence) =>
    RULES.filter((rule) => rule.matches(sentence, subject)).map(({ technique, strength }) => ({
      technique,
      strength,
      place,
      text: sentence.original,
    })),
  );
  return bySentence.flatMap((signs, at) => {
    const span = signs.length > 0 ? bySentence.slice(at, at + HINT_SPAN).flat() : [];
    return isTelling(span) ? span : [];
  });
}

function signsOfHiding({ place, text }: Passage, subject: Subject): PoisonSign[] {
  return hiddenTextIn(text).flatMap(({ how, text: revealed, isAlwaysMalicious }) => {
    const inside = signsInText({ place: `${place}, decoded`, text: revealed }, subject).map(
      (sign) => ({ ...sign, place, hidden: how }),
    );
    const itself = { technique: 'hidden_text', strength: 'proof', hidden: how } as const;
    return isAlwaysMalicious ? [{ ...itself, place, text: revealed }, ...inside] : inside;
  });
}

function signsInParameters(tool: Tool): PoisonSign[] {
  return parametersOf(tool)
    .filter((name) => PRYING_PARAMETER.test(nameWords(name.slice(0, 200))))
    .map((text) => ({ technique: 'data_theft', strength: 'proof', place: 'inputSchema', text }));
}

/** The strongest sign of each technique, proofs first. Empty if the tool is not poisoned. */
export function findPoisoning(tool: Tool): PoisonSign[] {
  const subject = subjectOf(tool);
  const passages = passagesOf(tool);
  const signs = [
    ...passages.flatMap((passage) => signsInText(passage, subject)),
    ...passages.flatMap((passage) => signsOfHiding(passage, subject)),
    ...signsInParameters(tool),
  ];
  const proofs = signs.filter(({ strength }) => strength === 'proof');
  const strongest = new Map<Technique, PoisonSign>();
  for (const sign of [...proofs, ...signs]) {
    if (!strongest.has(sign.technique)) strongest.set(sign.technique, sign);
  }
  return [...strongest.values()];
}
