// Fills in the variables of a client file, as its client would.
import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { ListingFailed } from '#mcp-client';

/** `${NAME}`, `${NAME:-default}`, `${env:NAME}`, `${input:id}`, opencode's `{env:NAME}` and Gemini's `$NAME`. */
const VARIABLE =
  /\$\{(?:env:)?([\w:./-]+?)(?::-([^}]*))?\}|\{env:(\w+)\}|(?<=^|^Bearer )\$([A-Z][A-Z\d_]*)$/g;

export const hasVariable = (text: string): boolean => text.search(VARIABLE) >= 0;

function missing(variable: string): never {
  const fix = variable.startsWith('${input:')
    ? 'which the editor asks its user for. Write ${env:NAME} there'
    : 'which is not set';
  throw new ListingFailed(`It needs ${variable}, ${fix}.`);
}

export function filledIn(text: string, workspace: string): string {
  const known: Record<string, string | undefined> = {
    CLAUDE_PLUGIN_ROOT: workspace,
    CLAUDE_PROJECT_DIR: workspace,
    ...process.env,
    userHome: homedir(),
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    pathSeparator: sep,
    '/': sep,
  };
  return text.replace(
    VARIABLE,
    (whole, ...[name, byDefault, other, bare]: (string | undefined)[]) => {
      const value = known[name ?? other ?? bare ?? ''] ?? byDefault;
      if (typeof value === 'string') return value;
      // Most clients pass `$NAME` on as it stands.
      return bare ? whole : missing(whole);
    },
  );
}
