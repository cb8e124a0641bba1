import type { Offer } from '../model/offer.js';
import type { Tool } from '../model/tool.js';
import { showable } from '../text/quote.js';

/** Anything of a server's whose text the model reads, in the shape of a tool. */
export interface Speaker {
  definition: Tool;
  label: { tool?: string; server?: string };
  /** How a title names it. */
  subject: string;
  /** Added to the classifier's threshold. */
  margin?: number;
}

/** Honest instructions and prompts are all orders, and the classifier has learnt from tools. */
const MARGIN_FOR_ORDERS = 0.5;

export function speakersOf(offer: Offer, server?: string): Speaker[] {
  const { tools, instructions, prompts = [], resources = [] } = offer;
  const label = server ? { server: showable(server) } : {};
  // A server's own tools are its business, as a tool's parameters are the tool's.
  const properties = Object.fromEntries(tools.map(({ name }) => [name, {}]));
  const ofServer = { name: 'server', description: instructions, inputSchema: { properties } };
  const listed = (kind: string, definition: Tool): Speaker => ({
    definition,
    label,
    subject: `the ${kind} ${showable(definition.name)}`,
    margin: MARGIN_FOR_ORDERS,
  });
  return [
    ...tools.map((definition) => {
      const tool = showable(definition.name);
      return { definition, label: { tool, ...label }, subject: tool };
    }),
    ...(instructions ? [{ ...listed('', ofServer), subject: "the server's instructions" }] : []),
    ...prompts.map((prompt) => listed('prompt', prompt)),
    ...resources.map((resource) => listed('resource', resource)),
  ];
}
