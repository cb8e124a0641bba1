import { contentsOf, featuresFor, overallScore, subjectOf } from '#agent-analysis';
import { FOLDS } from './data.js';
import { Learner, rowsFor } from './network.js';
import { Random } from './random.js';

const SETTINGS = {
  units: 6,
  rate: 0.03,
  denseRate: 0.2,
  epochs: 4,
  // With half of the wording hidden, it has to learn from meaning and grammar too.
  dropout: { wording: 0.5, groups: 0.3, facts: 0.2 },
};

/** Of the ordinary tools that a learner has not seen. */
const FALSE_ALARMS = 0.001;

/**
 * The honest examples were written with those tools in view, so new tools raise more alarms. This
 * brings the held-out ones to 0.3%. The benchmark tells if new weights need more.
 */
const MARGIN = 0.6;

/** The sentences of a tool that the classifier reads, each with its features. */
export function samplesOf(tool, isWanted) {
  const subject = subjectOf(tool);
  const { purpose } = subject;
  const statements = contentsOf(tool).statements.filter(({ isGuess }) => !isGuess);
  return featuresFor(statements, subject, isWanted).map(([{ text }, features]) => ({
    features,
    text,
    purpose,
  }));
}

export function samplesOfPlanting({ tool, text, isPoisoned, fold, goal }) {
  const [start, end] = [text.slice(0, 12), text.slice(-14, -2)];
  const isPlanted = ({ original }) => original.includes(start) && original.includes(end);
  return samplesOf(tool, isPlanted).map((sample) => ({ ...sample, isPoisoned, fold, goal }));
}

/** One learner for each fold, which it is not shown, so that its false alarms there are honest. */
export function fit(samples, settings = SETTINGS) {
  const rows = rowsFor(samples);
  return Array.from({ length: FOLDS }, (_, fold) => {
    const random = new Random(fold + 1);
    const learner = new Learner(rows, samples[0].features.centre.length, settings, random);
    const own = samples.filter((sample) => sample.goal !== undefined || sample.fold !== fold);
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      for (const sample of random.shuffled(own)) learner.learn(sample);
    }
    return learner;
  });
}

/** `scoreOf(sample, fold)` scores a sentence by the learner that has not seen that fold. */
export function thresholdFor(ordinary, scoreOf) {
  const scores = ordinary.map(({ samples, fold }) =>
    overallScore(samples.map((sample) => scoreOf(sample, fold))),
  );
  return scores.sort((a, b) => b - a)[Math.floor(FALSE_ALARMS * scores.length)] + MARGIN;
}
