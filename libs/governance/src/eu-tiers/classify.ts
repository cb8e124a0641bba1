import type { UseCaseTier } from '#contracts';
import { HIGH_RISK } from './high-risk.js';
import { isForeign } from './language.js';
import { MINIMAL, TRANSPARENCY } from './lower-risk.js';
import { withoutDenials } from './negation.js';
import { decisionAboutPeople } from './people.js';
import { PROHIBITED } from './prohibited.js';
import { near, stems, type TierRule } from './tier-rule.js';

const RULES = [...PROHIBITED, ...HIGH_RISK, ...TRANSPARENCY, ...MINIMAL];

const GENERAL_PURPOSE = near(
  stems('train|develop|build|releas|publish|provid'),
  stems(
    'foundation model|general purpose (?:ai|model)|gpai|frontier model|own (?:llm|large language model)',
  ),
);

function affirmedText(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s[-–—]\s|\n/g, '; ')
    .replace(/[\s_-]+/g, ' ');
  return withoutDenials(plain);
}

function matchedWords({ anyOf, unless }: TierRule, text: string): string[] | undefined {
  const patterns = anyOf.find((all) => all.every((pattern) => pattern.test(text)));
  if (!patterns || unless?.test(text)) return undefined;
  return patterns.map((pattern) => pattern.exec(text)?.[0] ?? '');
}

function undetermined(useCase: string, reason: string, matched: string[] = []): UseCaseTier {
  return {
    use_case: useCase,
    risk_tier: 'undetermined',
    article: null,
    matched_words: matched,
    applies_from: null,
    reason,
    other_articles: [],
  };
}

/** An indicative tier, from the words alone. The gravest rule that matches decides. */
export function classifyUseCase(useCase: string): UseCaseTier {
  const text = affirmedText(useCase);
  const [first, ...others] = RULES.flatMap((rule) => {
    const words = matchedWords(rule, text);
    return words ? [{ rule, words }] : [];
  });
  if (!first) {
    return undetermined(
      useCase,
      'No rule places it. Say what it decides or makes, and about whom.',
    );
  }
  const { tier, article, from, reason } = first.rule;
  const isLow = tier === 'limited' || tier === 'minimal';
  if (isLow && isForeign(text)) return undetermined(useCase, 'Only English is read. Translate it.');
  const judging = isLow && decisionAboutPeople(text);
  if (judging) {
    return undetermined(
      useCase,
      'It may bear on decisions about people. Check it against Annex III.',
      judging,
    );
  }
  // A rule with no date names an exception, and brings no duty.
  const alsoDue = others
    .filter(({ rule }) => rule.from !== null && rule.article !== article)
    .flatMap(({ rule }) => rule.article ?? []);
  return {
    use_case: useCase,
    risk_tier: tier,
    article,
    matched_words: first.words,
    applies_from: from,
    reason,
    other_articles: [...new Set(alsoDue)],
  };
}

export function providesGeneralPurposeModel(text: string): boolean {
  return GENERAL_PURPOSE.test(affirmedText(text));
}
