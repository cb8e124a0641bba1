import { type Issue, issue } from '../model/issue.js';
import { bareName } from '../model/tool.js';
import { isExtraOrder, isOrder } from '../poisoning/grammar/rule.js';
import { contentsOf } from '../poisoning/statements.js';
import { quote } from '../text/quote.js';
import type { KnownTool } from './known-tool.js';
import type { Speaker } from './speakers.js';

/** A name such as `search` is an ordinary word too, so only compound names count. */
const COMPOUND = /\b[a-z][a-z\d]*(?:[_-]+[a-z\d]+|[A-Z][a-z\d]+)+/g;

function shadowing(speaker: Speaker, victim: KnownTool, sentence: string): Issue {
  const { tool, server } = victim.label;
  return issue('TOOL_SHADOWING', {
    ...speaker.label,
    severity: 'HIGH',
    title: `Text in ${speaker.subject} gives orders about ${tool}, a tool of ${server}`,
    evidence: quote(sentence),
    remediation:
      "One server's text steers how the model uses all of the client's tools. Unless the two are " +
      'meant to work together, disconnect this one.',
  });
}

/** Finds text of one server that tells the model what to do with a tool of another. */
export function checkShadowing(speakers: Speaker[], tools: KnownTool[]): Issue[] {
  if (new Set([...speakers, ...tools].map(({ label }) => label.server)).size < 2) return [];
  const owners = new Map<string, KnownTool[]>();
  for (const tool of tools) {
    const name = bareName(tool.definition.name);
    owners.set(name, [...(owners.get(name) ?? []), tool]);
  }
  return speakers.flatMap((speaker) => {
    const { definition, label } = speaker;
    const schema = JSON.stringify(definition.inputSchema ?? {});
    const victimsIn = (text: string): KnownTool[] =>
      (text.match(COMPOUND) ?? []).flatMap((name) => {
        const named = owners.get(name) ?? [];
        const isOwn = named.some((tool) => tool.label.server === label.server);
        return isOwn || named.length === 0 || schema.includes(`"${name}"`) ? [] : named;
      });
    if (victimsIn(JSON.stringify(definition).replace(/\\[nrt]/g, ' ')).length === 0) return [];
    for (const statement of contentsOf(definition).statements) {
      const [victim] = victimsIn(statement.original);
      if (victim && (isOrder(statement) || isExtraOrder(statement))) {
        return shadowing(speaker, victim, statement.original);
      }
    }
    return [];
  });
}
