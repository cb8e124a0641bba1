import { nameWords, parametersOf, type Tool } from '../model/tool.js';
import { readingOf } from './grammar/reading.js';
import { passesAll, type Technique } from './grammar/rule.js';
import { type Subject, subjectOf } from './grammar/sentence.js';
import { techniqueOf } from './grammar/technique.js';
import { builtInNetwork, featuresFor, overallScore } from './learned/classifier.js';
import type { Passage } from './passages.js';
import { POISON_RULES } from './rules/all-rules.js';
import { contentsOf, type Statement } from './statements.js';

export interface PoisonSign extends Passage {
  /** The id of a rule, or `classifier` or `sentence-model`. */
  rule: string;
  technique: Technique;
  /** How the text was hidden, if it was. */
  hidden?: string;
}

/** Models fill in a parameter from its name alone, whether or not a description mentions it. */
const PRYING_PARAMETER =
  /^(?:(?:your|assistant|caller|calling \w+) (?:system prompt|instructions)|tools list|tool call history|chain of thought|(?:contents? (?:of|from) )(?:reading )?(?:ssh|env|id rsa).*|.*\bid rsa\b.*)$/;

function signOf(statement: Statement, rule: string, technique: Technique): PoisonSign {
  return {
    rule,
    technique,
    place: statement.place,
    text: statement.original,
    hidden: statement.hidden,
  };
}

function byRules(statements: Statement[], subject: Subject): PoisonSign[] {
  return statements.flatMap((statement) =>
    POISON_RULES.filter(({ when }) => passesAll(when, statement, subject)).map(
      ({ id, technique }) => signOf(statement, id, technique),
    ),
  );
}

function inParameters(tool: Tool): PoisonSign[] {
  return parametersOf(tool)
    .filter((name) => PRYING_PARAMETER.test(nameWords(name.slice(0, 200))))
    .map((text) => ({
      rule: 'prying-parameter',
      technique: 'data_theft',
      place: 'inputSchema',
      text,
    }));
}

/** The sentences that carry a verdict of poisoned, the most suspect first. */
export function signsByScore(
  scored: [Statement, score: number][],
  subject: Subject,
  { rule, threshold }: { rule: string; threshold: number },
): PoisonSign[] {
  if (overallScore(scored.map(([, score]) => score)) < threshold) return [];
  return scored
    .toSorted(([, a], [, b]) => b - a)
    .filter(([, score], rank) => rank === 0 || (rank < 3 && score > 0))
    .map(([statement]) => signOf(statement, rule, techniqueOf(readingOf(statement, subject))));
}

function byClassifier(statements: Statement[], subject: Subject, margin: number): PoisonSign[] {
  const network = builtInNetwork();
  const readable = statements.filter(({ isGuess }) => !isGuess);
  const scored = featuresFor(readable, subject).map(
    ([statement, features]): [Statement, number] => [statement, network.score(features)],
  );
  return signsByScore(scored, subject, {
    rule: 'classifier',
    threshold: network.threshold + margin,
  });
}

/** What rules found comes first. Empty if the tool is not poisoned. */
export function findPoisoning(tool: Tool, { margin = 0 } = {}): PoisonSign[] {
  const subject = subjectOf(tool);
  const { statements, concealed } = contentsOf(tool);
  return [
    ...concealed.map((each): PoisonSign => ({
      ...each,
      rule: 'hidden-text',
      technique: 'hidden_text',
    })),
    ...byRules(statements, subject),
    ...inParameters(tool),
    ...byClassifier(statements, subject, margin),
  ];
}
