// Compares what a server offers with what was approved, as text.
import { type Issue, issue } from '../model/issue.js';
import type { Offer } from '../model/offer.js';
import { isObject } from '../model/tool.js';
import { showable } from '../text/quote.js';

export interface Change {
  kind: 'tool' | 'prompt' | 'resource' | 'instructions';
  name: string;
  change: 'added' | 'changed' | 'removed';
  /** The fields that differ, one to a line, each after its place in the definition. */
  before: string;
  after: string;
  /** Only the sentences that differ, each after `- ` or `+ `. */
  diff: string[];
}

interface Entry extends Pick<Change, 'kind' | 'name'> {
  /** Each value of the definition, by its place. */
  fields: Map<string, string>;
}

const MAX_LINES = 40;
const MAX_FIELD_LENGTH = 4000;
const LINES_IN_EVIDENCE = 6;

/** Takes the last line of a list that is cut. One line past the limit is read, to know that it is. */
const MORE_DIFFERS = '+ (more differs than is shown: read the whole definition)';

function* fieldsOf(value: unknown, place: string): Generator<[string, string]> {
  const inner = isObject(value) || Array.isArray(value) ? Object.entries(value) : [];
  if (inner.length === 0 && value !== undefined) {
    // Quotes tell the text "1" from the number.
    const isProse =
      typeof value === 'string' && !/^(?:[\d.-]+|true|false|null|\{\}|\[\])$/.test(value);
    yield [place, isProse ? value : JSON.stringify(value)];
  }
  for (const [key, item] of inner) {
    const step = /^[\w$-]+$/.test(key) ? key : JSON.stringify(key);
    yield* fieldsOf(item, place ? `${place}.${step}` : step);
  }
}

/** Plain resources are a server's data, which comes and goes, so only templates are compared. */
function entriesOf({
  tools,
  prompts = [],
  resources = [],
  instructions,
}: Offer): Map<string, Entry> {
  const listed: (readonly [Change['kind'], string, object])[] = [
    ...tools.map((tool) => ['tool', tool.name, tool] as const),
    ...prompts.map((prompt) => ['prompt', prompt.name, prompt] as const),
    ...resources
      .filter((one) => one.uriTemplate)
      .map((one) => ['resource', one.name, one] as const),
    ...(instructions ? [['instructions', 'instructions', { instructions }] as const] : []),
  ];
  const [entries, uses] = [new Map<string, Entry>(), new Map<string, number>()];
  for (const [kind, name, definition] of listed) {
    // A second definition under one name must not hide behind the first.
    const use = (uses.get(kind + name) ?? 0) + 1;
    uses.set(kind + name, use);
    entries.set(`${kind} ${use} ${name}`, {
      kind,
      name,
      fields: new Map(fieldsOf(definition, '')),
    });
  }
  return entries;
}

const sentencesIn = (text = ''): string[] => text.split(/(?<=[.!?。])\s+|\n+/).filter(Boolean);

/** A long sentence is shown from just before the point where it begins to differ. */
function fromDifference(sentence: string, other = ''): string {
  let at = 0;
  while (at < sentence.length && sentence[at] === other[at]) at++;
  const start = at > 200 ? sentence.lastIndexOf(' ', at - 60) : -1;
  return showable(start > 0 ? `…${sentence.slice(start)}` : sentence, 600);
}

function diffOf(place: string, before?: string, after?: string): string[] {
  const onlyIn = (text?: string, other?: string): string[] => {
    const others = new Set(sentencesIn(other));
    return sentencesIn(text).filter((sentence) => !others.has(sentence));
  };
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  const where = showable(place, 200);
  if (gone.length + come.length === 0) return [`+ ${where}: (its order or spacing differs)`];
  return [
    ...gone
      .slice(0, MAX_LINES + 1)
      .map((line, at) => `- ${where}: ${fromDifference(line, come[at])}`),
    ...come
      .slice(0, MAX_LINES + 1)
      .map((line, at) => `+ ${where}: ${fromDifference(line, gone[at])}`),
  ];
}

function changeOf(was: Entry | undefined, now: Entry | undefined): Change[] {
  const entry = now ?? was;
  const places = [...new Set([...(was?.fields.keys() ?? []), ...(now?.fields.keys() ?? [])])]
    .filter((place) => was?.fields.get(place) !== now?.fields.get(place))
    .slice(0, MAX_LINES + 1);
  if (!entry || places.length === 0) return [];
  const textOf = (side?: Entry): string =>
    places
      .filter((place) => side?.fields.has(place))
      .map((place) => showable(`${place}: ${side?.fields.get(place)}`, MAX_FIELD_LENGTH))
      .join('\n');
  const diff = places.flatMap((place) =>
    diffOf(place, was?.fields.get(place), now?.fields.get(place)),
  );
  return [
    {
      kind: entry.kind,
      name: showable(entry.name),
      change: !was ? 'added' : now ? 'changed' : 'removed',
      before: textOf(was),
      after: textOf(now),
      diff: diff.length > MAX_LINES ? [...diff.slice(0, MAX_LINES - 1), MORE_DIFFERS] : diff,
    },
  ];
}

export function changesBetween(approved: Offer, current: Offer): Change[] {
  const [was, now] = [entriesOf(approved), entriesOf(current)];
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((key) =>
    changeOf(was.get(key), now.get(key)),
  );
}

const HAPPENED = { added: 'is new', changed: 'has changed', removed: 'was removed' };

export function changeIssue({ kind, name, ...facts }: Change, server?: string): Issue {
  const subject = { tool: name, instructions: "The text of the server's instructions" };
  const more = facts.diff.length - LINES_IN_EVIDENCE;
  return issue('TOOL_CHANGED', {
    ...(kind === 'tool' && { tool: name }),
    ...(server && { server: showable(server) }),
    severity: 'HIGH',
    title: `${kind === 'tool' || kind === 'instructions' ? subject[kind] : `The ${kind} ${name}`} ${HAPPENED[facts.change]} since the last approval`,
    evidence: [
      ...facts.diff.slice(0, LINES_IN_EVIDENCE),
      ...(more > 0 ? [`and ${more} more`] : []),
    ].join('\n'),
    remediation:
      'Read the new text, as the model will. Approve it only if you expected the change.',
    ...facts,
  });
}
