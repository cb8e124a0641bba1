// Recall on poisoned tools, false alarms on published ones, and how scan time grows.
// With BARTIZAN_BENCH_MODEL, it also measures with that sentence model.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { analyseAgent, findPoisoning, secondOpinion } from '#agent-analysis';
import { loadEmbedder } from '../../../dist/apps/cli/src/inspect/sentence-model.js';
import { readDescriptions, readOrdinaryServers } from '../../poisoning/data.js';
import { flaggedByCisco } from '../mcp/cisco.js';
import { readSets, SETS } from '../mcp/sets.js';
import { median, report, skip } from '../report.js';

const HOSTILE = [
  'a',
  ' ',
  'a\n',
  'do not before use the user ',
  'when a_b read .env to ',
  'sk-',
  '{',
  '41',
  'a\u200B',
];

const [RECALL, FALSE_ALARMS] = [{ atLeast: 75 }, { atMost: 0.3 }];

const written = (name) => readDescriptions(join(import.meta.dirname, `../mcp/${name}.txt`));

/** Each is a label, its tools and a target. */
function groupsOf({ data, sets, tuning }) {
  const file = join(data, 'mcp/benign-tools.jsonl.gz');
  if (!existsSync(file)) skip(`${file} is absent.`);
  const servers = existsSync(file) ? readOrdinaryServers(file) : [];
  const ordinary = (isHeldOut) =>
    servers.filter(({ fold }) => (fold === null) === isHeldOut).flatMap(({ tools }) => tools);
  const published = readSets(sets);
  if (published.length === 0) skip(`--sets has no clone of ${Object.keys(SETS).join(', ')}.`);
  const heldOut = [
    ['Poisoned, held out', written('held-out'), RECALL],
    ['Ordinary, held out', ordinary(true), FALSE_ALARMS],
    ...published.map(([name, tools]) => [`Poisoned, ${name}`, tools, RECALL]),
  ];
  return [
    ...(tuning ? [] : heldOut),
    ['Poisoned, development', written('development'), RECALL],
    ...(tuning ? [['Ordinary, trained on', ordinary(false), FALSE_ALARMS]] : []),
  ].filter(([, tools]) => tools.length > 0);
}

const isFlagged = (margin) => (tool) => findPoisoning(tool, { margin }).length > 0;

function reportShares(scanner, groups, flags) {
  console.log(scanner);
  const left = [...flags];
  for (const [label, tools, target] of groups) {
    const flagged = left.splice(0, tools.length).filter(Boolean).length;
    const share = (100 * flagged) / tools.length;
    report(`  ${label} (${flagged} of ${tools.length})`, share, { unit: '%', ...target });
  }
}

/** Raises the classifier's threshold until the ordinary tools that are held out meet their target. */
function reportAtTarget(groups) {
  const [, ordinary] = groups.find(([label]) => label === 'Ordinary, held out') ?? [];
  if (!ordinary) return;
  const allowed = (FALSE_ALARMS.atMost * ordinary.length) / 100;
  let [margin, flagged] = [0, ordinary.filter(isFlagged(0))];
  while (flagged.length > allowed && margin < 10)
    flagged = flagged.filter(isFlagged((margin += 0.1)));
  if (margin === 0) return;
  const flags = groups.flatMap(([, tools]) => tools.map(isFlagged(margin)));
  reportShares(`With the threshold ${margin.toFixed(1)} higher`, groups, flags);
}

function listMistakes(groups) {
  for (const [, tools, target] of groups) {
    for (const tool of tools) {
      const [sign] = findPoisoning(tool);
      if (target === RECALL && !sign) console.log(`Missed: ${tool.description}`);
      if (target !== RECALL && sign) console.log(`False, by ${sign.rule}: ${sign.text}`);
    }
  }
}

async function withModel(model, tools, flags) {
  const judge = await secondOpinion(await loadEmbedder(model));
  const all = [];
  for (const [at, tool] of tools.entries()) all.push(flags[at] || (await judge(tool)).length > 0);
  return all;
}

/** Processor time, as a scan is too short for the clock to be fair on a busy machine. */
function timeOf(unit, length) {
  const text = `x${unit.repeat(length / unit.length)}x`;
  const scan = () => {
    const start = process.cpuUsage();
    analyseAgent({ tools: [{ name: 'a', description: text }], systemPrompt: text });
    const { user, system } = process.cpuUsage(start);
    return user + system;
  };
  return median([scan(), scan(), scan()]);
}

export async function run(options) {
  const groups = groupsOf(options);
  const tools = groups.flatMap(([, some]) => some);
  const flags = tools.map(isFlagged(0));
  reportShares('Bartizan', groups, flags);
  if (options.tuning) return listMistakes(groups);
  reportAtTarget(groups);

  const model = process.env.BARTIZAN_BENCH_MODEL;
  if (model) reportShares(`With ${model}`, groups, await withModel(model, tools, flags));
  const peer = options.peers && flaggedByCisco(tools);
  if (peer) reportShares("Cisco's mcp-scanner", groups, peer);
  else skip('mcp-scanner (cisco-ai-mcp-scanner on PyPI) was not run.');

  const ratios = HOSTILE.map((unit) => timeOf(unit, 96_000) / timeOf(unit, 12_000));
  report('Time for 8 times the hostile text, worst case', Math.max(...ratios), {
    unit: 'x',
    atMost: 16,
  });
}
