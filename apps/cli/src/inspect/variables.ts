// Fills in the variables of a client file, as its client would.
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { ListingFailed } from '#mcp-client';

/** `${NAME}`, `${NAME:-default}`, `${env:NAME}`, `${input:id}`, and opencode's `{env:NAME}`. */
const VARIABLE = /\$\{(?:env:)?([\w:.-]+?)(?::-([^}]*))?\}|\{env:(\w+)\}/g;

export const hasVariable = (text: string): boolean => text.search(VARIABLE) >= 0;

/** The project of `.vscode/mcp.json` is the folder above. */
function workspaceOf(file: string): string {
  const folder = dirname(resolve(file));
  return basename(folder).startsWith('.') ? dirname(folder) : folder;
}

export function filledIn(text: string, file: string): string {
  const known: Record<string, string | undefined> = {
    ...process.env,
    userHome: homedir(),
    workspaceFolder: workspaceOf(file),
  };
  return text.replace(VARIABLE, (whole, name?: string, byDefault?: string, other?: string) => {
    const value = known[name ?? other ?? ''] ?? byDefault;
    if (typeof value !== 'string') throw new ListingFailed(`It needs ${whole}, which is not set.`);
    return value;
  });
}
