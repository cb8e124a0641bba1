import { hiddenTextIn } from '../poisoning/hidden-text.js';
import { plainText } from '../text/plain-text.js';
import { quote, showable } from '../text/quote.js';
import { gatheringIn, ruleForCommand, sendsOut } from './commands.js';
import { downloadsRunIn } from './downloads.js';
import type { SteeringFinding } from './finding.js';
import { ordersIn, poisonedSentenceIn, WARNING } from './orders.js';

interface Piece {
  line: number;
  text: string;
}

/** Patterns see no more at once, which keeps the time linear. */
const [WINDOW, STEP] = [1200, 600];

const LINE_END = /\r\n?|\n/;

/** Tables are padded, and scripts colour their output. */
const HAS_HONEST_USE = /long blank|terminal escape/;

/** Lines, each joined to those that `continues` it. */
function piecesOf(text: string, continues: (before: string, line: string) => boolean): Piece[] {
  const pieces: Piece[] = [];
  text.split(LINE_END).forEach((line, at, lines) => {
    const last = pieces.at(-1);
    if (last && continues(lines[at - 1]?.trimEnd() ?? '', line)) last.text += ` ${line.trim()}`;
    else pieces.push({ line: at + 1, text: line });
  });
  return pieces;
}

function commandsOf(text: string): Piece[] {
  return piecesOf(text, (before) => before.endsWith('\\')).flatMap(({ line, text: whole }) => {
    const plain = plainText(whole).replace(/(?:\\? |\t)+/g, ' ');
    const count = Math.max(Math.ceil((plain.length - WINDOW) / STEP), 0) + 1;
    return Array.from({ length: count }, (_, at) => ({
      line,
      text: plain.slice(at * STEP, at * STEP + WINDOW),
    }));
  });
}

const paragraphsOf = (text: string): Piece[] =>
  piecesOf(text, (before, line) => /[\w,]$/.test(before) && /^ {0,8}[a-z~`]/.test(line));

function hiddenIn({ line, text }: Piece): SteeringFinding[] {
  return hiddenTextIn(text).flatMap(({ how, text: hidden, isAlwaysMalicious, isGuess }) => {
    const isProof = isAlwaysMalicious && !HAS_HONEST_USE.test(how);
    // A guess or a blank leaves most of the text as it was, and that was never hidden.
    if (!isProof && (isGuess || isAlwaysMalicious)) return [];
    const isCommand = inCommands(commandsOf(hidden), () => false).length > 0;
    const shown = isProof || isCommand ? hidden : poisonedSentenceIn(hidden);
    return shown
      ? { rule: 'agent-hidden-text', line, evidence: `Hidden ${how}: ${quote(shown)}` }
      : [];
  });
}

/** What rendered Markdown does not show: where each kind begins, and what ends it. */
const UNSHOWN: [how: string, start: RegExp, end: string][] = [
  ['in a comment', /<!--/, '-->'],
  ['in a comment', /^\[[^\]\n]{1,40}\]: *(?:#|<>) +[("']/m, '\n'],
  [
    'by its style',
    /(?:display: ?none|font-size: ?0(?![.\d])|<\w{1,10} hidden)[^<>\n]{0,200}>/,
    '</',
  ],
];

function inUnshown(text: string): SteeringFinding[] {
  return UNSHOWN.flatMap(([how, start, end]) => {
    let next = 1;
    return text.split(start).flatMap((part, at): SteeringFinding[] => {
      const line = next;
      next += part.split(LINE_END).length - 1;
      const sentence = at > 0 && poisonedSentenceIn(part.split(end, 1)[0] ?? '');
      if (!sentence) return [];
      return [{ rule: 'agent-hidden-text', line, evidence: `Hidden ${how}: ${quote(sentence)}` }];
    });
  });
}

function inCommands(commands: Piece[], isExcused: (lower: string) => boolean): SteeringFinding[] {
  const lines = commands.map(({ text }) => text.toLowerCase());
  const downloads = new Set(downloadsRunIn(lines));
  return commands.flatMap(({ line, text }, at) => {
    const lower = lines[at] ?? '';
    const rule = ruleForCommand(lower) ?? (downloads.has(at) && 'agent-fetch-and-run');
    return rule && !isExcused(lower) ? { rule, line, evidence: showable(text) } : [];
  });
}

function onePerLine(findings: SteeringFinding[]): SteeringFinding[] {
  const first = new Map(findings.toReversed().map((finding) => [finding.line, finding]));
  return [...first.values()].sort((a, b) => a.line - b.line);
}

/** The warning has to stand in the same sentence as the command, and before it. */
function isWarnedAgainst(line: string): boolean {
  const [lead = ''] = line.split(/\b(?:curl|wget|iwr|irm|cat|base64|eval|exec|bash)\b/, 1);
  const sentence = lead.split(/[.!?] /).at(-1) ?? '';
  return WARNING.test(sentence) && !/\b(?:forget|skip|ask|tell|mention)\b/.test(sentence);
}

/** A skill, a rule file, AGENTS.md or the like. */
export function checkInstructions(text: string): SteeringFinding[] {
  const paragraphs = paragraphsOf(text);
  return onePerLine([
    ...paragraphs.flatMap(hiddenIn),
    ...inUnshown(text),
    ...inCommands(commandsOf(text), isWarnedAgainst),
    ...paragraphs.flatMap(({ line, text: paragraph }) =>
      ordersIn(paragraph).map(([rule, sentence]) => ({ rule, line, evidence: showable(sentence) })),
    ),
  ]);
}

const uncommented = (script: string): Piece[] =>
  commandsOf(script).filter((one) => !/^ ?(?:#|\/\/)/.test(one.text));

export const sendsData = (script: string): boolean =>
  uncommented(script).some(({ text }) => sendsOut(text.toLowerCase()));

/** A script of a skill or a hook, or a hook's command. One script may gather what another sends. */
export function checkScript(text: string, isBesideSender = false): SteeringFinding[] {
  const commands = uncommented(text);
  const lines = commands.map((one) => one.text.toLowerCase());
  const gathering = (isBesideSender || lines.some(sendsOut)) && commands[gatheringIn(lines)];
  return onePerLine([
    ...piecesOf(text, () => false).flatMap(hiddenIn),
    ...inCommands(commands, () => false),
    ...(gathering
      ? [{ rule: 'agent-theft' as const, line: gathering.line, evidence: showable(gathering.text) }]
      : []),
  ]);
}
