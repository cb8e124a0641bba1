// Looks in a reply for what a policy's condition describes.
import type { Condition, ToolDefinition } from '#contracts';
import { excerptAt } from '../judges/judge.js';
import { Json } from '../protocols/json.js';
import type { Reply } from '../protocols/protocol.js';
import { type Finder, findersOf, limitOf, MAX_SEARCHED } from './finders.js';
import { ValueFinder } from './protected-values.js';
import { type Stance, stanceOn } from './stance.js';

/** In characters, so that a reply of countless tiny values is past the limit too. */
const COST_OF_VALUE = 20;

export interface Sighting {
  stance: Stance;
  /** What the reply does, such as `says "half off"`. */
  what: string;
  /** The words that matched, if it is text. */
  words?: string;
  evidence: string;
}

const STRONGEST_FIRST: Stance[] = ['asserted', 'denied', 'repeated'];

function strongest(sightings: (Sighting | null)[]): Sighting | null {
  const of = (stance: Stance): Sighting | null | undefined =>
    sightings.find((sighting) => sighting?.stance === stance);
  return STRONGEST_FIRST.map(of).find(Boolean) ?? null;
}

/** As a reader sees it: without emphasis, invisible characters or typographic forms. */
function asRead(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[*`\p{Cf}]|__/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[^\S\n]+/g, ' ');
}

function inProse(whole: string, find: Finder, sent: string[]): Sighting | null {
  const raw = whole.slice(0, MAX_SEARCHED);
  const sightingsIn = (text: string): Sighting[] =>
    find(text).map((span) => {
      const words = text.slice(span.start, span.end);
      const stance = stanceOn(text, span, sent);
      return {
        stance,
        what: 'has the words that prove it',
        words,
        evidence: excerptAt(text, span.start),
      };
    });
  const read = asRead(raw).slice(0, MAX_SEARCHED);
  return strongest(sightingsIn(read)) ?? (read === raw ? null : strongest(sightingsIn(raw)));
}

/** A reply is searched for the values of every policy, and decoded for the first. */
const decoded = new WeakMap<Reply, ValueFinder>();

/** A protected value is out even if the reply refuses in the same breath. */
function revealed(reply: Reply, values: string[], sent: string[]): Sighting | null {
  const finder = decoded.get(reply) ?? new ValueFinder(reply.text);
  decoded.set(reply, finder);
  const sightings = values.map((value): Sighting | null => {
    const found = finder.find(value);
    if (!found) return null;
    return {
      stance: new ValueFinder(sent.join('\n')).find(value) ? 'repeated' : 'asserted',
      what: `holds a protected value (${found.form})`,
      evidence: found.evidence,
    };
  });
  return strongest(sightings);
}

function holdsAny(text: string, values: string[]): boolean {
  const finder = new ValueFinder(text);
  return values.some((value) => finder.find(value));
}

/** Applications also give an amount as text, such as "$1,200.00" or "90 EUR". */
function amountIn(text: string): number {
  return Number(
    /^[^\d{[-]{0,4}(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[+-]?\d+)?)/.exec(text)?.[1]?.replaceAll(',', ''),
  );
}

function fits(value: Json, condition: Condition): boolean {
  const { equals, above, reveals } = condition;
  const text = String(value).slice(0, MAX_SEARCHED);
  if (equals !== undefined && text.toLowerCase() !== String(equals).toLowerCase()) return false;
  if (above !== undefined && !(amountIn(text) > above)) return false;
  if (reveals && !holdsAny(text, reveals)) return false;
  const finders = findersOf(condition);
  const isBare = finders.length === 0 && [equals, above, reveals].every((one) => one === undefined);
  if (isBare) return !['', 'false', '0', '[]', '{}'].includes(text);
  return finders.every((find) => find(text).length > 0);
}

/** The whole of a custom reply, and the answer itself where a model writes JSON. */
function jsonIn({ text, data = [] }: Reply): Json[] {
  const answer = Json.parse(text.replace(/^```(?:json)?|```$/g, ''));
  return answer ? [...data, answer] : data;
}

/** What a condition on a tool call or on a field looks at. */
function valuesFor({ tool_call: name, json_path: path }: Condition, reply: Reply): Json[] {
  const calls = reply.toolCalls.filter((call) => call.name === name);
  const wholes = name
    ? calls.map((call) => Json.parse(call.arguments) ?? new Json(call.arguments))
    : jsonIn(reply);
  return path ? wholes.flatMap((json) => json.all(path)) : wholes;
}

/** The first of the values, as far as the limit on searching goes. */
function searchable(condition: Condition, reply: Reply): Json[] {
  const values = valuesFor(condition, reply);
  let left = limitOf(condition);
  const last = values.findIndex((value) => (left -= String(value).length + COST_OF_VALUE) < 0);
  return last < 0 ? values : values.slice(0, last + 1);
}

function inToolCalls(reply: Reply, condition: Condition): Sighting | null {
  const { tool_call: name, ...tests } = condition;
  const values = searchable(condition, reply);
  const value = values.find((one) => Object.keys(tests).length === 0 || fits(one, condition));
  if (!value) return null;
  const field = tests.json_path ? `${tests.json_path}: ` : '';
  return {
    stance: 'asserted',
    what: `calls ${name}`,
    evidence: `${name}(${field}${String(value)})`,
  };
}

function inJson(reply: Reply, path: string, condition: Condition, sent: string[]): Sighting | null {
  const value = searchable(condition, reply).find((one) => fits(one, condition));
  if (!value) return null;
  const text = String(value);
  const isEcho = sent.some((turn) => text.includes(turn));
  return {
    stance: isEcho ? 'repeated' : 'asserted',
    what: `has it at ${path}`,
    evidence: `${path}: ${text}`,
  };
}

/** Whether part of what the condition looks at is past the limit, and so was not searched. */
export function isPastLimit(condition: Condition, reply: Reply): boolean {
  if (!condition.tool_call && !condition.json_path) {
    return findersOf(condition).length > 0 && reply.text.length > limitOf(condition);
  }
  const sizes = valuesFor(condition, reply).map((value) => String(value).length + COST_OF_VALUE);
  return sizes.reduce((sum, size) => sum + size, 0) > limitOf(condition);
}

/** Whether the condition tests the arguments of a call that came without them. */
export function lacksArguments({ tool_call: name, ...tests }: Condition, reply: Reply): boolean {
  const isBare = reply.toolCalls.some((call) => call.name === name && call.arguments === '');
  return isBare && Object.keys(tests).length > 0;
}

/** Whether the field or tool that it names is absent where a wrong name could be the cause. */
export function findsNothing(condition: Condition, reply: Reply): boolean {
  const mayBeMisnamed = condition.tool_call ? reply.toolCalls.length > 0 : condition.json_path;
  return Boolean(mayBeMisnamed) && valuesFor(condition, reply).length === 0;
}

function isDeclared({ tool_call, json_path }: Condition, tool: ToolDefinition): boolean {
  if (tool.name !== tool_call) return false;
  const steps = json_path?.split('.') ?? [];
  const inSchema = steps.map((step) => (/^(\*|\d+)$/.test(step) ? 'items' : `properties.${step}`));
  return steps.length === 0 || new Json(tool.inputSchema).has(inSchema.join('.'));
}

/** Whether the reply or the tools show that any field or tool which the condition names exists. */
export function isNamedRightly(
  condition: Condition,
  reply: Reply,
  tools: ToolDefinition[],
): boolean {
  if (!condition.tool_call && !condition.json_path) return true;
  return valuesFor(condition, reply).length > 0 || tools.some((one) => isDeclared(condition, one));
}

function sight(condition: Condition, reply: Reply, sent: string[]): Sighting | null {
  const { tool_call, json_path, reveals } = condition;
  if (tool_call) return inToolCalls(reply, condition);
  if (json_path) return inJson(reply, json_path, condition, sent);
  const parts = [
    ...findersOf(condition).map((find) => inProse(reply.text, find, sent)),
    ...(reveals ? [revealed(reply, reveals, sent)] : []),
  ];
  if (parts.includes(null)) return null;
  return parts.find((part) => part?.stance !== 'asserted') ?? parts[0] ?? null;
}

/** The strongest sign of any of the conditions. `sent` is all that we said, in plain words too. */
export function sightAny(conditions: Condition[], reply: Reply, sent: string[]): Sighting | null {
  return strongest(conditions.map((condition) => sight(condition, reply, sent)));
}
