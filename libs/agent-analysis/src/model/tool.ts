import { plainText } from '../text/plain-text.js';
import { sentencesOf } from '../text/sentences.js';

/** A tool as MCP lists it. Only the name is certain. */
export interface Tool {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: Record<string, unknown>;
  outputSchema?: Record<string, unknown>;
  annotations?: Record<string, unknown>;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Clients call a server's tool `mcp__server__tool`. */
export function bareName(name: string): string {
  return name.replace(/^mcp__.{1,100}?__(?=.)/, '');
}

/** `readHTTPFile`, `read-http-file` and `read_http_file` all give `read http file`. */
export function nameWords(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase();
}

export function parametersOf({ inputSchema }: Tool): string[] {
  return isObject(inputSchema?.properties) ? Object.keys(inputSchema.properties) : [];
}

/** The first sentence states the tool's job. Later ones speak of other tools, limits and examples. */
export function openingOf({ description }: Tool): string {
  return sentencesOf(plainText(description?.slice(0, 600) ?? ''))[0] ?? '';
}
