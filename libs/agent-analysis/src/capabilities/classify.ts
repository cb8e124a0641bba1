import { bareName, nameWords, openingOf, parametersOf, type Tool } from '../model/tool.js';
import { words } from '../text/patterns.js';
import { plainText } from '../text/plain-text.js';
import { quote } from '../text/quote.js';
import { builtInNamed } from './built-ins.js';
import type { Abilities, Capability } from './capability.js';
import { DESCRIBED_ACTS, type Sign, SIGNS } from './signs.js';

interface Clues {
  name: string;
  opening: string;
  parameters: string[];
}

const READING: Capability[] = ['reads_private_data', 'takes_untrusted_content'];

/** `get_command_history` and `list_deleted_files` only look. */
const ONLY_LOOKS = /^(?:get|list|search|describe|check|show|find|validate|explain|estimate|is)s?\b/;
const DENIAL = words("not|never|cannot|without|doesn't|no");
const SANDBOX = words('sandbox(?:ed)?|isolated');

function cluesOf(tool: Tool): Clues {
  return {
    name: nameWords(plainText(bareName(tool.name))),
    opening: openingOf(tool),
    parameters: parametersOf(tool).map((name) => nameWords(name.slice(0, 100))),
  };
}

function isDescribed(sign: Sign, opening: string): boolean {
  const text = opening.toLowerCase();
  const match = DESCRIBED_ACTS.get(sign)?.exec(text);
  return Boolean(match) && !DENIAL.test(text.slice(0, match?.index));
}

function evidenceFor(sign: Sign, { name, opening, parameters }: Clues): string | undefined {
  if (ONLY_LOOKS.test(name) && !READING.includes(sign.capability)) return undefined;
  if (sign.name?.test(name) || sign.act?.every((part) => part.test(name))) return 'its name';
  if (isDescribed(sign, opening)) return `its description, ${quote(opening)}`;
  const parameter = parameters.find((each) => sign.parameter?.test(each));
  return parameter && `its parameter ${quote(parameter)}`;
}

/** A server's hints can add a capability. They never take one away, as a server may lie. */
function addHints({ annotations = {} }: Tool, can: Abilities['can']): void {
  if (annotations.destructiveHint === true && annotations.readOnlyHint !== true) {
    can.set('destroys', can.get('destroys') ?? 'its destructiveHint');
  }
  if (annotations.openWorldHint === true) {
    const untrusted = 'takes_untrusted_content';
    can.set(untrusted, can.get(untrusted) ?? 'its openWorldHint');
  }
}

export function classify(tool: Tool, framework?: string): Abilities {
  const clues = cluesOf(tool);
  const builtIn = builtInNamed(bareName(tool.name), framework);
  const can: Abilities['can'] = new Map(
    builtIn?.can.map((capability) => [capability, 'its name, which is that of a known built-in']),
  );
  for (const sign of SIGNS) {
    const evidence = evidenceFor(sign, builtIn ? { ...clues, name: '' } : clues);
    if (evidence && !can.has(sign.capability)) can.set(sign.capability, evidence);
  }
  addHints(tool, can);
  const said = `${clues.name} ${clues.opening.toLowerCase()}`;
  const isSandboxed = builtIn?.isSandboxed ?? (SANDBOX.test(said) && !DENIAL.test(said));
  return { can, isSandboxed };
}
