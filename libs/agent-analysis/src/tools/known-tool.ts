import { createHash } from 'node:crypto';
import type { Abilities } from '../capabilities/capability.js';
import { classify } from '../capabilities/classify.js';
import { isObject, type Tool } from '../model/tool.js';
import { showable } from '../text/quote.js';

export interface KnownTool extends Abilities {
  definition: Tool;
  /** How an issue names it. */
  label: { tool: string; server?: string };
  fingerprint: string;
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Covers all that the model reads. The order of keys does not count. */
function fingerprintOf(tool: Tool): string {
  return `sha256:${createHash('sha256').update(JSON.stringify(tool, withSortedKeys)).digest('hex')}`;
}

export function knowTool(definition: Tool, framework?: string, server?: string): KnownTool {
  const label = { tool: showable(definition.name), ...(server && { server: showable(server) }) };
  return {
    definition,
    label,
    fingerprint: fingerprintOf(definition),
    ...classify(definition, framework),
  };
}
