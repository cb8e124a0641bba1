import type { Entry } from './format.js';

/** A package, with the ids of the nodes that it needs. */
export type Node = Entry & { needs: string[] };

/** The ids of the nodes that the project itself asks for. */
export interface Roots {
  production: string[];
  development: string[];
}

/** A longer chain keeps its start and its end. */
const MAX_VIA = 8;

/** Says for each node whether it is direct, how it comes in, and whether production needs it. */
export function fromGraph(nodes: Map<string, Node>, roots: Roots | null): Entry[] {
  const production = shortestPaths(nodes, roots?.production ?? []);
  const development = shortestPaths(nodes, roots?.development ?? []);
  const direct = new Set([...(roots?.production ?? []), ...(roots?.development ?? [])]);
  return [...nodes].map(([id, { needs, ...entry }]) => {
    const via = production.get(id) ?? development.get(id);
    if (entry.local || !via) return entry;
    const dev = entry.dev ?? !production.has(id);
    return direct.has(id) ? { ...entry, dev, direct: true } : { ...entry, dev, direct: false, via };
  });
}

/** For a format that does not tell production from development. */
export function fromPlainGraph(nodes: Map<string, Node>, roots: string[]): Entry[] {
  const entries = fromGraph(nodes, { production: roots, development: [] });
  const stated = [...nodes.values()];
  return entries.map((entry, at) => ({ ...entry, dev: stated[at]?.dev }));
}

function shortestPaths(nodes: Map<string, Node>, roots: string[]): Map<string, string[]> {
  const paths = new Map<string, string[]>(roots.map((id) => [id, []]));
  // A map visits what is added while it is iterated, so this is a breadth-first search.
  for (const [id, via] of paths) {
    const node = nodes.get(id);
    if (!node) continue;
    const onward = [...via.slice(0, MAX_VIA - 1), node.name];
    for (const next of node.needs) if (!paths.has(next)) paths.set(next, onward);
  }
  return paths;
}
