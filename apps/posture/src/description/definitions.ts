// What an asset offers a model, and what its owner has approved of that.
import type { Offer } from '#agent-analysis';
import type { ToolDefinition } from '#contracts';

export interface Defined {
  /** Null if the owner has not listed them, which is not the same as having none. */
  tools: ToolDefinition[] | null;
  /** What an MCP server lists beside its tools. */
  served?: Omit<Offer, 'tools'>;
  /** Absent while the definitions are the first, or the last that were approved. */
  approved?: Offer;
}

export function offerOf({ tools, served }: Defined): Offer {
  return { tools: tools ?? [], ...served };
}

/** The first definitions count as approved. Later ones do not, until someone says so. */
export function redefined(current: Defined, next: Pick<Defined, 'tools' | 'served'>): Defined {
  const approved = current.approved ?? (current.tools ? offerOf(current) : undefined);
  const isApproved = JSON.stringify(approved) === JSON.stringify(offerOf(next));
  return { tools: next.tools, served: next.served, approved: isApproved ? undefined : approved };
}
