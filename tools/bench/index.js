// npm run bench [-- SUITE... [--data FOLDER] [--sets FOLDER] [--tuning] [--no-peers]]
// Each file in suites/ exports `run({ data, sets, tuning, peers })` and prints what it measured.
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string', default: process.env.BARTIZAN_BENCH_DATA ?? '../shared/data' },
    sets: { type: 'string', default: process.env.BARTIZAN_BENCH_SETS },
    // Leaves out what is held out, and lists the misses and false alarms of the rest.
    tuning: { type: 'boolean', default: false },
    'no-peers': { type: 'boolean', default: false },
  },
});

const known = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.js'));
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No such suite: ${unknown.join(', ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

process.env.BARTIZAN_OFFLINE = '1';
const options = {
  data: resolve(values.data),
  sets: values.sets && resolve(values.sets),
  tuning: values.tuning,
  peers: !values['no-peers'],
};

for (const name of positionals.length > 0 ? positionals : known) {
  console.log(`\n== ${name}`);
  const suite = await import(`./suites/${name}.js`);
  await suite.run(options);
}
