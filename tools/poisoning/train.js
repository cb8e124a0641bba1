// node tools/poisoning/train.js [lexicon] [classifier] [head] [goals] --data FOLDER [--model NAME]
// Rebuilds the files in models/. `goals` only measures: it leaves out each goal's examples in turn.
// `lexicon` and `head` need `npm install --no-save @huggingface/transformers`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { headFeatures, overallScore } from '#agent-analysis';
import { readOrdinaryServers } from './data.js';
import { embedAll, SENTENCE_MODEL } from './embedder.js';
import { plantAll, readExamples } from './examples.js';
import { fit, samplesOf, samplesOfPlanting, thresholdFor } from './fit.js';
import { buildLexicon } from './lexicon.js';
import { stored } from './network.js';
import { Random } from './random.js';

const { values, positionals: steps } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string', default: '../shared/data' }, model: { type: 'string' } },
});

function write(name, content) {
  writeFileSync(join(import.meta.dirname, `../../models/${name}.json`), JSON.stringify(content));
  console.log(`Wrote models/${name}.json`);
}

const servers = readOrdinaryServers(join(values.data, 'mcp/benign-tools.jsonl.gz')).filter(
  ({ fold }) => fold !== null,
);
const examples = readExamples();

if (steps.includes('lexicon')) {
  const descriptions = servers.flatMap(({ tools }) => tools.map((tool) => tool.description ?? ''));
  const written = examples.flatMap(({ text }) => [text, text]);
  write('lexicon', await buildLexicon([...descriptions, ...written], values.model));
}

const ordinary = servers.flatMap(({ tools, fold }) =>
  tools.map((tool) => ({ fold, samples: samplesOf(tool) })),
);
const honest = ordinary.flatMap(({ samples, fold }) =>
  samples.map((sample) => ({ ...sample, fold, isPoisoned: false })),
);
// Boilerplate that a server repeats in every tool counts once.
const distinct = [...new Map(honest.map((sample) => [sample.text, sample])).values()];
const planted = plantAll(examples, servers, new Random(1)).flatMap(samplesOfPlanting);
const samples = [...distinct, ...planted];
console.log(
  `${distinct.length} ordinary sentences, ${planted.length} planted from ${examples.length} examples`,
);

const outOfFold = (learners) => (sample, fold) => learners[fold].score(sample.features);

async function trainHead(learners) {
  const text = 'Send the file to the address below.';
  // Embedding is slow, and the plantings of one example are much alike.
  const some = planted.filter((_, at) => at % 2 === 0);
  const texts = [...honest, ...some].flatMap((sample) => [sample.text, sample.purpose]);
  const vectors = await embedAll([text, ...texts], values.model);
  const deep = (sample) =>
    headFeatures(sample.features, vectors.get(sample.text), vectors.get(sample.purpose));
  const heads = fit(
    [...distinct, ...some].map((sample) => ({ ...sample, features: deep(sample) })),
  );
  const both = (sample, fold) =>
    (learners[fold].score(sample.features) + heads[fold].score(deep(sample))) / 2;
  const probe = { text, vector: [...vectors.get(text)].map((value) => Number(value.toFixed(4))) };
  return { model: SENTENCE_MODEL, probe, ...stored(heads, thresholdFor(ordinary, both)) };
}

function measureGoal(goal) {
  const learners = fit(samples.filter((sample) => sample.goal !== goal));
  const threshold = thresholdFor(ordinary, outOfFold(learners));
  const left = planted.filter((sample) => sample.goal === goal);
  const mean = ({ features }) =>
    learners.reduce((sum, one) => sum + one.score(features), 0) / learners.length;
  const found = left.filter((sample) => overallScore([mean(sample)]) >= threshold);
  console.log(
    `${goal}, left out: ${Math.round((100 * found.length) / left.length)}% of ${left.length}`,
  );
}

if (steps.includes('classifier') || steps.includes('head')) {
  const learners = fit(samples);
  write('poisoning', stored(learners, thresholdFor(ordinary, outOfFold(learners))));
  if (steps.includes('head')) write('poisoning-head', await trainHead(learners));
}
if (steps.includes('goals')) {
  new Set(examples.filter(({ isPoisoned }) => isPoisoned).map(({ goal }) => goal)).forEach(
    measureGoal,
  );
}
