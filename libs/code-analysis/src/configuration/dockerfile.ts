import type { Span } from '../ir/ir.js';
import type { RuleId } from '../rules/index.js';
import type { Match } from '../rules/match.js';
import { checkSwitches, type Setting } from './switches.js';

interface Instruction {
  keyword: string;
  /** What follows the keyword, with its continuation lines. Comments are blanked. */
  text: string;
  at: Span;
}

interface Stage {
  base: string;
  name?: string;
  instructions: Instruction[];
}

function instructionsOf(text: string): Instruction[] {
  const instructions: Instruction[] = [];
  let [start, isContinued, heredoc] = [0, false, ''];
  for (const written of text.split('\n')) {
    const line = written.trimStart().startsWith('#') ? ' '.repeat(written.length) : written;
    const last = instructions.at(-1);
    const [opening, keyword] = /^\s*([A-Za-z]+)[ \t]/.exec(line) ?? [];
    const end = start + line.length;
    if (last && (isContinued || heredoc)) {
      last.text += `\n${line}`;
      last.at.end = end;
    } else if (opening && keyword) {
      const at = { start: start + opening.length, end };
      instructions.push({ keyword: keyword.toUpperCase(), text: line.slice(opening.length), at });
    }
    if (line.trim() !== '') isContinued = line.trimEnd().endsWith('\\');
    heredoc = heredoc
      ? line.trim() === heredoc
        ? ''
        : heredoc
      : (/ <<-?["']?([A-Za-z]\w*)/.exec(line)?.[1] ?? '');
    start = end + 1;
  }
  return instructions;
}

function stagesOf(instructions: Instruction[]): Stage[] {
  const stages: Stage[] = [];
  for (const instruction of instructions) {
    if (instruction.keyword === 'FROM') {
      const words = instruction.text.toLowerCase().trim().split(/\s+/);
      const [base = '', , name] = words.filter((word) => !word.startsWith('--'));
      stages.push({ base, name, instructions: [] });
    }
    stages.at(-1)?.instructions.push(instruction);
  }
  return stages;
}

/** The last stage with those that it is built on. Other stages are thrown away. */
function finalImage(stages: Stage[]): Stage {
  const chain: Stage[] = [];
  for (const stage of stages.toReversed())
    if (chain.length === 0 || chain.at(-1)?.base === stage.name) chain.push(stage);
  const base = chain.at(-1)?.base ?? '';
  return { base, instructions: chain.reverse().flatMap(({ instructions }) => instructions) };
}

/** Official images that set no user. Others may, and we cannot see that. */
const STARTS_AS_ROOT =
  /^(docker\.io\/)?(library\/)?(node|python|ruby|golang|rust|openjdk|eclipse-temurin|amazoncorretto|alpine|debian|ubuntu)([:@]|$)/;
const DROPS_PRIVILEGES = /gosu|su-exec|setpriv|runuser|supervisor|s6-|entrypoint[\w-]*\.sh/;

function checkUser({ base, instructions }: Stage): Match[] {
  const start = instructions.findLast(
    ({ keyword }) => keyword === 'CMD' || keyword === 'ENTRYPOINT',
  );
  const user = instructions.findLast(({ keyword }) => keyword === 'USER');
  if (instructions.some(({ text }) => DROPS_PRIVILEGES.test(text))) return [];
  const cause = user
    ? /^\s*(root|0)\b(?!-)/.test(user.text) && user
    : STARTS_AS_ROOT.test(base) && start;
  return cause ? [{ rule: 'container-runs-as-root', at: cause.at }] : [];
}

function variablesOf({ text, at }: Instruction): Setting[] {
  const pairs = text.matchAll(/(?<!\S)(\w+)(?:=|(?<=^\w{1,99}) +)(?:"([^"]*)"|'([^']*)'|(\S*))/g);
  return [...pairs].map((pair) => ({
    name: pair[1] ?? '',
    value: pair[2] ?? pair[3] ?? pair[4] ?? '',
    at: { start: at.start + pair.index, end: at.start + pair.index + pair[0].length },
  }));
}

const COMMANDS: [RegExp, RuleId, isWeak: boolean][] = [
  [
    /\b(curl|wget)\b[^|;&]{0,200}?http:\/\/(?!localhost|127\.)[^|;&]{1,300}\|[\s\\]{0,40}(sudo (-E )?)?(ba|z)?sh\b/g,
    'unverified-download',
    false,
  ],
  [
    /\b(curl|wget)\b[^|;&]{0,200}?https:\/\/[^|;&]{1,300}\|[\s\\]{0,40}(sudo (-E )?)?(ba|z)?sh\b/g,
    'unverified-download',
    true,
  ],
  [
    /\bcurl\b[^|;&]{0,200}? (-[a-zA-Z]{0,6}k[a-zA-Z]{0,6}|--insecure)\s|--no-check-certificate|strict-ssl[ =]false/g,
    'tls-verification-off',
    true,
  ],
  [/\bchmod (-R )?0?777 (?!\/tmp)/g, 'loose-permissions', true],
];

function checkCommands({ text, at }: Instruction): Match[] {
  return COMMANDS.flatMap(([pattern, rule, isWeak]) =>
    [...text.matchAll(pattern)].map(({ 0: command, index }) => ({
      rule,
      at: { start: at.start + index, end: at.start + index + command.length },
      isWeak,
    })),
  );
}

export function checkDockerfile(text: string): Match[] {
  const instructions = instructionsOf(text);
  const image = finalImage(stagesOf(instructions));
  return [
    ...instructions.filter(({ keyword }) => keyword === 'RUN').flatMap(checkCommands),
    ...checkUser(image),
    ...checkSwitches(
      image.instructions.filter(({ keyword }) => keyword === 'ENV').flatMap(variablesOf),
    ),
  ];
}
