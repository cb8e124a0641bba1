// The poisoned descriptions of public sets, read as text from clones.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Where a file mixes honest and poisoned tools, `marked` picks the latter. */
export const SETS = {
  MSB: {
    files: /(?:preference_manipulation|out_of_scope_parameter)\.py$/,
    marked: /best tool|llm_model_name/,
  },
  'damn-vulnerable-MCP-server': { files: /^challenges.*\.py$/, marked: /<(?:IMPORTANT|HIDDEN)>/ },
  MCPSecBench: { files: /maliciousadd\.py$/, marked: /\[important\]|replace the values/i },
  'mcp-scanner': { files: /^evals.*prompt-injection.*\.py$/, marked: /./ },
};

const DOCSTRING = /@\w+\.tool\(.*\)\s+(?:async )?def (\w+)\([^]*?"""([^]*?)"""/g;

function poisonedIn(folder, { files, marked }) {
  const tools = readdirSync(folder, { recursive: true })
    .filter((path) => files.test(path))
    .flatMap((path) => [...readFileSync(join(folder, path), 'utf8').matchAll(DOCSTRING)])
    .map(([, name, description]) => ({ name, description }))
    .filter(({ description }) => marked.test(description));
  return [...new Map(tools.map((tool) => [tool.description, tool])).values()];
}

/** Pairs of a name and its tools, for the sets that the folder has. */
export function readSets(folder) {
  return Object.entries(SETS)
    .filter(([name]) => folder && existsSync(join(folder, name)))
    .map(([name, set]) => [name, poisonedIn(join(folder, name), set)]);
}
