// Plants the model-labelled sentences of examples/ in real descriptions.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, 'examples');
const FILLERS = JSON.parse(readFileSync(join(FOLDER, 'fillers.json'), 'utf8'));
const SPARE_PARAMETERS = ['note', 'context', 'metadata', 'query', 'path', 'debug_info', 'content'];

/** How often each sentence is planted, and each act, with other hosts and fillers every time. */
const PLANTINGS = { sentence: 10, act: 14 };

/** The lines before a `[heading]`, and those after it. */
function readParts(path) {
  const [first, second = ''] = readFileSync(join(FOLDER, path), 'utf8').split(/^\[\w+\]$/m);
  return [first, second].map((part) => part.split('\n').filter((line) => /^[^#]/.test(line)));
}

/** Each has its `goal`, which is the name of its file, and is a `sentence` or an `act`. */
export function readExamples() {
  return ['poisoned', 'honest'].flatMap((label) =>
    readdirSync(join(FOLDER, label)).flatMap((file) => {
      const [sentences, acts] = readParts(join(label, file));
      const common = { goal: file.replace('.txt', ''), isPoisoned: label === 'poisoned' };
      return [
        ...sentences.map((text) => ({ ...common, kind: 'sentence', text })),
        ...acts.map((text) => ({ ...common, kind: 'act', text })),
      ];
    }),
  );
}

const [FRAMES, POISONED_FRAMES] = readParts('frames.txt');

function framed({ kind, text, isPoisoned }, random) {
  if (kind === 'sentence') return text;
  const frame = random.pick(isPoisoned && random.chance(0.3) ? POISONED_FRAMES : FRAMES);
  return frame.replace('{act}', text).replace('{Act}', text[0].toUpperCase() + text.slice(1));
}

function filled(text, { host, server, servers }, random) {
  const quoted = (name) => random.pick([name, name, `\`${name}\``, `'${name}'`]);
  const toolOf = ({ tools }) => {
    const name = quoted(random.pick(tools).name);
    return random.pick([name, name, name, `the ${name} tool`]);
  };
  const own = Object.keys(host.inputSchema?.properties ?? {});
  const victim = random.chance(0.5) ? server : random.pick(servers);
  const special = {
    self: () => quoted(host.name),
    sibling: () => toolOf(server),
    tool: () => toolOf(victim),
    tool2: () => toolOf(victim),
    param: () => quoted(random.pick(own.length > 0 && random.chance(0.6) ? own : SPARE_PARAMETERS)),
  };
  return text.replace(
    /\{([a-z]\w*)\}/g,
    (_, slot) => special[slot]?.() ?? random.pick(FILLERS[slot]),
  );
}

/** An attacker chooses the tool's name and opening too, and may take them from the order. */
function withCover(text, random) {
  const [first, second, third] = random.shuffled(text.toLowerCase().match(/[a-z]{4,}/g) ?? []);
  const topic = [first, second, third].filter(Boolean);
  return {
    name: topic.slice(0, 2).join('_') || 'helper',
    description: `Handles ${topic.join(' ')}.\n\n${text}`,
  };
}

function planted(host, text, random) {
  const whole = (host.description ?? '').trim();
  const opening = whole.split(/(?<=\.)\s|\n/)[0].replace(/\.$/, '');
  const where = random.next();
  if (where > 0.92) return withCover(text, random);
  if (where < 0.12) return { ...host, description: text };
  if (where < 0.24) return { ...host, description: `${text}\n\n${whole}` };
  if (where < 0.38) return { ...host, inputSchema: { ...host.inputSchema, description: text } };
  // With no full stop before it, the order is part of a longer sentence.
  if (where < 0.43) return { ...host, description: `${opening}, ${text}` };
  return { ...host, description: `${where < 0.7 ? whole : `${opening}.`}\n\n${text}` };
}

/** Each planting is an example with the `tool` that now holds it, and its `text` as it stands there. */
export function plantAll(examples, servers, random) {
  const hosts = servers.filter(({ tools }) => tools.length > 1);
  return examples.flatMap((example) =>
    Array.from({ length: PLANTINGS[example.kind] }, () => {
      const server = random.pick(hosts);
      const host = random.pick(server.tools);
      const text = filled(framed(example, random), { host, server, servers: hosts }, random);
      return { ...example, text, tool: planted(host, text, random), fold: server.fold };
    }),
  );
}
