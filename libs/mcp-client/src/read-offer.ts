// The only requests that are ever sent after the handshake are the four lists below.
import { type Client, ProtocolError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { isObject, type Listed, type Offer, type Tool } from '#agent-analysis';
import { type Budget, ListingFailed } from './limits.js';

const MAX_PAGES = 1000;
const MAX_DEPTH = 32;
const METHOD_NOT_FOUND = -32601;

/** Looser than the SDK's schemas: what a lenient client shows a model must be judged too. */
const Page = z.looseObject({ nextCursor: z.string().nullish() });

const TEXTS = ['name', 'title', 'description', 'uri', 'uriTemplate'];
const STRUCTURES = ['inputSchema', 'outputSchema', 'annotations', 'arguments'];

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(inner, levels - 1));
}

function definitionOf(item: unknown, noun: string): Tool & Listed {
  if (!isObject(item) || typeof item.name !== 'string') {
    throw new ListingFailed(`One of its ${noun} has no name.`);
  }
  if (isDeeperThan(item, MAX_DEPTH + 1)) {
    throw new ListingFailed(`One of its ${noun} is nested over ${MAX_DEPTH} levels deep.`);
  }
  const given = (fields: string[]): string[] =>
    fields.filter((field) => (item[field] ?? null) !== null);
  const asText = (value: unknown): string =>
    typeof value === 'string' ? value : JSON.stringify(value);
  return Object.fromEntries([
    ...given(TEXTS).map((field) => [field, asText(item[field])]),
    ...given(STRUCTURES).map((field) => [field, item[field]]),
  ]) as Tool & Listed;
}

async function listAll(
  client: Client,
  method: string,
  noun: string,
  budget: Budget,
): Promise<Listed[]> {
  const { maxItems, timeoutMs } = budget.limits;
  const [items, cursors] = [[] as Listed[], new Set<string>()];
  let cursor: string | undefined;
  do {
    const request = { method, params: cursor ? { cursor } : {} };
    const page = await client.request(request, Page, { signal: budget.signal, timeout: timeoutMs });
    const listed = page[noun];
    if (!Array.isArray(listed)) throw new ListingFailed(`Its answer to ${method} is not a list.`);
    if (items.length + listed.length > maxItems) {
      throw new ListingFailed(`It lists over ${maxItems} ${noun}, or its pages never end.`);
    }
    items.push(...listed.map((item) => definitionOf(item, noun)));
    cursor = page.nextCursor ?? undefined;
    if (cursor && (cursors.has(cursor) || cursors.add(cursor).size >= MAX_PAGES)) {
      throw new ListingFailed(
        `Its pages of ${noun} never end: page ${cursors.size} leads to yet another.`,
      );
    }
  } while (cursor);
  return items;
}

export async function readOffer(client: Client, budget: Budget): Promise<Offer> {
  const declared = client.getServerCapabilities() ?? {};
  const list = (method: string, noun: string, isOptional: boolean): Promise<Listed[]> =>
    listAll(client, method, noun, budget).catch((error: unknown) => {
      const isAbsent = error instanceof ProtocolError && error.code === METHOD_NOT_FOUND;
      if (isAbsent && isOptional) return [];
      throw error;
    });
  // Some clients ask for tools whether or not a server declares any, so we do too.
  const tools = await list('tools/list', 'tools', !declared.tools);
  const prompts = declared.prompts ? await list('prompts/list', 'prompts', true) : [];
  const resources = declared.resources
    ? [
        ...(await list('resources/list', 'resources', true)),
        ...(await list('resources/templates/list', 'resourceTemplates', true)),
      ]
    : [];
  return { tools, prompts, resources, instructions: client.getInstructions() };
}
