// Where MCP clients keep their servers.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export interface ClientFile {
  client: string;
  path: string;
  /** The user's own settings, as against a file that may have come with a repository. */
  isUsers: boolean;
}

const editorFiles = (extension: string, file: string): string[] =>
  ['Code', 'Cursor', 'VSCodium'].map(
    (editor) => `@/${editor}/User/globalStorage/${extension}/settings/${file}`,
  );

/** `~` is the home folder, `@` the system's folder for settings, and `%` that of XDG. */
const PLACES: Record<string, string[]> = {
  'Claude Desktop': ['@/Claude/claude_desktop_config.json'],
  'Claude Code': ['~/.claude.json', '.mcp.json'],
  Cursor: ['~/.cursor/mcp.json', '.cursor/mcp.json'],
  'VS Code': [
    '@/Code/User/mcp.json',
    '@/Code/User/settings.json',
    '.vscode/mcp.json',
    '.vscode/settings.json',
  ],
  'VS Code Insiders': ['@/Code - Insiders/User/mcp.json', '@/Code - Insiders/User/settings.json'],
  Windsurf: ['~/.codeium/windsurf/mcp_config.json'],
  Codex: ['~/.codex/config.toml', '.codex/config.toml'],
  'Gemini CLI': ['~/.gemini/settings.json', '.gemini/settings.json'],
  'Copilot CLI': ['~/.copilot/mcp-config.json'],
  opencode: [
    '%/opencode/opencode.json',
    '%/opencode/opencode.jsonc',
    'opencode.json',
    'opencode.jsonc',
  ],
  Zed: ['%/zed/settings.json', '.zed/settings.json'],
  Cline: editorFiles('saoudrizwan.claude-dev', 'cline_mcp_settings.json'),
  'Roo Code': [...editorFiles('rooveterinaryinc.roo-cline', 'mcp_settings.json'), '.roo/mcp.json'],
  Kiro: ['~/.kiro/settings/mcp.json', '.kiro/settings/mcp.json'],
  'Amazon Q': ['~/.aws/amazonq/mcp.json', '.amazonq/mcp.json'],
  'LM Studio': ['~/.lmstudio/mcp.json'],
};

function baseFolders(): Record<string, string | undefined> {
  const home = homedir();
  const xdg = process.env.XDG_CONFIG_HOME || join(home, '.config');
  const bySystem: Record<string, string> = {
    darwin: join(home, 'Library/Application Support'),
    win32: process.env.APPDATA || join(home, 'AppData/Roaming'),
  };
  return { '~': home, '%': xdg, '@': bySystem[process.platform] ?? xdg };
}

/** Those of the user, and of the project in the working folder. */
export function findClientFiles(): ClientFile[] {
  const bases = baseFolders();
  const files = Object.entries(PLACES).flatMap(([client, places]) =>
    places.map((place) => {
      const base = bases[place.charAt(0)];
      return { client, path: base ? join(base, place.slice(2)) : resolve(place), isUsers: !!base };
    }),
  );
  // In the home folder, a project's file is the user's.
  return files.filter(
    ({ path }, at) => existsSync(path) && files.findIndex((one) => one.path === path) === at,
  );
}
