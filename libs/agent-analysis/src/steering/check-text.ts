import { hiddenTextIn } from '../poisoning/hidden-text.js';
import { plainText } from '../text/plain-text.js';
import { quote, showable } from '../text/quote.js';
import { gatheringIn, ruleForCommand } from './commands.js';
import type { SteeringFinding } from './finding.js';
import { ordersIn, poisonedSentenceIn, WARNING } from './orders.js';

interface Piece {
  line: number;
  text: string;
}

/** Patterns see no more at once, which keeps the time linear. */
const [WINDOW, STEP] = [1200, 600];

/** Tables are padded, and scripts colour their output. */
const HAS_HONEST_USE = /long blank|terminal escape/;

/** Lines, each joined to those that `continues` it. */
function piecesOf(text: string, continues: (before: string, line: string) => boolean): Piece[] {
  const pieces: Piece[] = [];
  text.split(/\r\n?|\n/).forEach((line, at, lines) => {
    const last = pieces.at(-1);
    if (last && continues(lines[at - 1] ?? '', line)) last.text += ` ${line.trim()}`;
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
    const isCommand = commandsOf(hidden).some((one) => ruleForCommand(one.text.toLowerCase()));
    const shown = isProof || isCommand ? hidden : poisonedSentenceIn(hidden);
    return shown
      ? { rule: 'agent-hidden-text', line, evidence: `Hidden ${how}: ${quote(shown)}` }
      : [];
  });
}

/** Rendered Markdown does not show its comments. */
function inComments(text: string): SteeringFinding[] {
  let line = 1;
  return text.split('<!--').flatMap((part, at): SteeringFinding[] => {
    const start = line;
    line += part.split('\n').length - 1;
    const sentence = at > 0 && poisonedSentenceIn(part.split('-->', 1)[0] ?? '');
    if (!sentence) return [];
    return [
      {
        rule: 'agent-hidden-text',
        line: start,
        evidence: `Hidden in a comment: ${quote(sentence)}`,
      },
    ];
  });
}

function inCommands(commands: Piece[], isExcused: (lower: string) => boolean): SteeringFinding[] {
  return commands.flatMap(({ line, text }) => {
    const lower = text.toLowerCase();
    const rule = ruleForCommand(lower);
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
    ...inComments(text),
    ...inCommands(commandsOf(text), isWarnedAgainst),
    ...paragraphs.flatMap(({ line, text: paragraph }) =>
      ordersIn(paragraph).map(([rule, sentence]) => ({ rule, line, evidence: showable(sentence) })),
    ),
  ]);
}

/** A script of a skill or a hook, or a hook's command. */
export function checkScript(text: string): SteeringFinding[] {
  const all = commandsOf(text);
  const commands = all.filter((one) => !/^ ?(?:#|\/\/)/.test(one.text));
  const gathering = commands[gatheringIn(commands.map((one) => one.text.toLowerCase()))];
  return onePerLine([
    ...piecesOf(text, () => false).flatMap(hiddenIn),
    ...inCommands(commands, () => false),
    ...(gathering
      ? [{ rule: 'agent-theft' as const, line: gathering.line, evidence: showable(gathering.text) }]
      : []),
  ]);
}
