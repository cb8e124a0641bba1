import type { Tool } from '../model/tool.js';
import { type PoisonSign, signsByScore } from './find-poisoning.js';
import { subjectOf } from './grammar/sentence.js';
import { builtInNetwork, featuresFor } from './learned/classifier.js';
import { type Embed, headFeatures, loadHead } from './learned/sentence-model.js';
import { contentsOf, type Statement } from './statements.js';

/** Judges a tool by the mean of the built-in classifier's score and a sentence model's. */
export async function secondOpinion(embed: Embed): Promise<(tool: Tool) => Promise<PoisonSign[]>> {
  const head = await loadHead(embed);
  return async (tool) => {
    const subject = subjectOf(tool);
    const statements = contentsOf(tool).statements.filter(({ isGuess }) => !isGuess);
    const [job = new Float32Array()] = await embed([subject.purpose]);
    const scored: [Statement, number][] = [];
    for (const [statement, features] of featuresFor(statements, subject)) {
      const [vector = job] = await embed([statement.text]);
      const both =
        builtInNetwork().score(features) + head.score(headFeatures(features, vector, job));
      scored.push([statement, both / 2]);
    }
    return signsByScore(scored, subject, { rule: 'sentence-model', threshold: head.threshold });
  };
}
